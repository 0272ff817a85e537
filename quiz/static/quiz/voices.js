// Which of the browser's voices reads a language. One that the browser says is not on the phone never does.

// Apple lists joke and robot voices among the others. Safari tells them by their address, Chrome by name alone.
const IS_A_NOVELTY =
  /eloquence|speech\.synthesis\.voice|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jacques|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
// A Mac in another language translates the jokes' names, but not those of its ordinary voices.
const IS_ORDINARY = /^(Alice|Anna|Daniel|Samantha|Thomas)\b/;
const NEIGHBOURS = ["de-de", "fr-fr", "it-it", "en-gb"];

/** @param {SpeechSynthesisVoice} voice */
const tagOf = (voice) => voice.lang.replace("_", "-").toLowerCase();

/**
 * @param {string} language a code such as `de`
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function voiceFor(language) {
  const all = window.speechSynthesis?.getVoices() ?? [];
  let fitting = all.filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language);
  for (const isBetter of PREFERENCES) {
    if (fitting.some(isBetter)) fitting = fitting.filter(isBetter);
  }
  return fitting[0];
}

/** @type {((voice: SpeechSynthesisVoice) => boolean)[]} The weightiest first. */
const PREFERENCES = [
  (voice) => !IS_A_NOVELTY.test(voice.voiceURI),
  (voice) => tagOf(voice).endsWith("-ch"),
  (voice) => navigator.languages.some((tag) => tag.toLowerCase() === tagOf(voice)),
  (voice) => NEIGHBOURS.includes(tagOf(voice)),
  (voice) => voice.default,
  (voice) => IS_ORDINARY.test(voice.name),
];
