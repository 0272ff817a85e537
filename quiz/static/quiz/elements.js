// Parts of a page are made from its templates, and worded by their data attributes.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  const element = parent.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @param {string} id of a template
 * @param {Document} page
 */
export function copyOf(id, page = document) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(page, `template#${id}`));
  return document.importNode(find(content, "*"), true);
}

/**
 * @param {string | undefined} wording with places such as `{name}`
 * @param {Record<string, string | number>} values
 */
export function filled(wording, values) {
  return (wording ?? "").replace(/\{(\w+)\}/g, (_place, name) => String(values[name]));
}
