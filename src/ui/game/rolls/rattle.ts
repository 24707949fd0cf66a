/** The browser's flag for whether rolls are heard. */
export const DICE_SOUND = "dice-sound";

/** When each bounce lands, in seconds, and its pitch. */
const BOUNCES = [
  [0, 900],
  [0.11, 1300],
  [0.2, 1050],
  [0.27, 1500],
  [0.32, 1200],
];
const BOUNCE_SECONDS = 0.04;

let audio: AudioContext | undefined;

export function rattle(): void {
  audio ??= new AudioContext();
  void audio.resume();
  for (const [delay, frequency] of BOUNCES) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2 - delay / 2, start).exponentialRampToValueAtTime(0.001, start + BOUNCE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + BOUNCE_SECONDS);
  }
}
