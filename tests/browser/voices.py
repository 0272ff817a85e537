"""A stand-in for the browser's speech, as the Chromium of the tests has no voices."""

import json

STAND_IN = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const synthesis = Object.assign(new EventTarget(), {
    voices: %s,
    queue: [],
    getVoices() { return this.voices; },
    speak(utterance) { if (this.queue.push(utterance) === 1) utterance.onstart(); },
    cancel() {
        sessionStorage.cancelled = this.queue.length;
        for (const utterance of this.queue.splice(0)) setTimeout(() => utterance.onerror());
    },
    finishOne() { this.queue.shift().onend(); this.queue[0]?.onstart(); },
});
Object.defineProperty(window, "speechSynthesis", { value: synthesis });
"""


def voice(tag, is_local=True, name=None):
    return {"lang": tag, "name": name or tag, "voiceURI": name or tag, "localService": is_local}


def give_voices(page, *voices):
    """From the next page on. Nothing is ever finished being said, unless `finish_one` is called."""
    page.add_init_script(STAND_IN % json.dumps(voices))


def to_be_said(page):
    """The voice and the text of each passage, once there are any."""
    page.wait_for_function("() => speechSynthesis.queue.length")
    passages = page.evaluate("speechSynthesis.queue.map((each) => [each.voice.voiceURI, each.text])")
    return [(tag, " ".join(text.split())) for tag, text in passages]


def is_silent(page):
    return page.evaluate("speechSynthesis.queue.length === 0")


def finish_one(page):
    page.evaluate("speechSynthesis.finishOne()")
