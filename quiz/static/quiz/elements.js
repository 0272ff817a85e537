// Finds, makes and copies elements. Text always goes in as text, never as markup.

/**
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {Node | string} Child
 */

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnished(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * An element that the page's template is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function part(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * Replaces an element's children, unless they are the same: a screen reader would read them out again.
 * @param {Element} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fresh.append(...children);
  if (!fresh.isEqualNode(element)) element.replaceChildren(...fresh.childNodes);
}

/**
 * @param {string} id of a template
 * @param {Document} page
 */
export function copyOf(id, page = document) {
  const { content } = /** @type {HTMLTemplateElement} */ (part(`template#${id}`, page));
  return document.importNode(part("*", content), true);
}

/**
 * @param {string | undefined} wording with places such as `{name}`
 * @param {Record<string, string | number>} values
 */
export function filled(wording, values) {
  return (wording ?? "").replace(/\{(\w+)\}/g, (_place, name) => String(values[name]));
}
