// The device's piezo, as a tone or a buzz.

const LOUDNESS = 0.05;
const BUZZ_MS = 25;
const LATEST_S = 0.3;

export class Piezo {
  /** @type {"sound" | "buzz" | "silent"} */
  mode = "sound";
  /** @type {{audio: AudioContext, tone: OscillatorNode, volume: GainNode} | null} */
  #speaker = null;
  /** What to add to the board's clock to get the speaker's, in seconds. */
  #offset = 0;

  /** Call this at a tap: a browser lets no page make a sound before one. */
  allow() {
    if (this.mode !== "sound") return;
    if (!this.#speaker) {
      const audio = new AudioContext();
      const tone = new OscillatorNode(audio, { type: "square" });
      const volume = new GainNode(audio, { gain: 0 });
      tone.connect(volume).connect(audio.destination);
      tone.start();
      this.#speaker = { audio, tone, volume };
    }
    this.#speaker.audio.resume();
  }

  /** @param {[number, number][]} tones the board's millisecond, and a pitch or 0 for silence */
  play(tones) {
    if (this.mode === "buzz" && tones.some(([, pitch]) => pitch)) navigator.vibrate(BUZZ_MS);
    if (this.mode !== "sound" || !this.#speaker) return;
    const { audio, tone, volume } = this.#speaker;
    for (const [ms, pitch] of tones) {
      const wait = ms / 1000 + this.#offset - audio.currentTime;
      if (wait < 0 || wait > LATEST_S) this.#offset = audio.currentTime + 0.03 - ms / 1000;
      const at = ms / 1000 + this.#offset;
      volume.gain.cancelScheduledValues(at);
      volume.gain.setValueAtTime(pitch ? LOUDNESS : 0, at);
      volume.gain.setValueAtTime(0, at + 1); // in case the tone's end never arrives
      if (pitch) tone.frequency.setValueAtTime(pitch, at);
    }
  }
}
