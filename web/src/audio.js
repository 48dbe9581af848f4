// Plays the game's sounds. None is downloaded until the game runs, and a loop only when it is first heard.

/** @type {AudioContext | undefined} */
let context;
/** Each sound that has been asked for. It is undefined until it has arrived. @type {Map<string, AudioBuffer | undefined>} */
const sounds = new Map();
/** @type {Map<string, { source: AudioBufferSourceNode, gain: GainNode }>} */
const loops = new Map();

/**
 * The sound, if it has arrived. The first call starts its download. One that fails stays silent.
 * @param {string} name
 */
function sound(name) {
  if (context && !sounds.has(name)) {
    const decoder = context;
    sounds.set(name, undefined);
    fetch(new URL(`sounds/${name}.ogg`, import.meta.url))
      .then(async (response) => sounds.set(name, await decoder.decodeAudioData(await response.arrayBuffer())))
      .catch((error) => console.warn(`cannot play ${name}: ${error}`));
  }
  return sounds.get(name);
}

export function startAudio() {
  const audio = (context = new AudioContext());
  // A browser keeps a page silent until the player has pressed something.
  for (const type of ["keydown", "pointerdown", "touchend"]) {
    addEventListener(type, () => audio.state === "running" || audio.resume(), { capture: true });
  }
  document.addEventListener("visibilitychange", () => (document.hidden ? audio.suspend() : audio.resume()));
  fetch(new URL("sounds/effects.json", import.meta.url))
    .then(async (response) => (await response.json()).forEach(sound))
    .catch((error) => console.warn(`cannot list the sounds: ${error}`));
}

/**
 * @param {string} name
 * @param {Partial<AudioBufferSourceOptions>} options
 * @param {number} volume
 */
function start(name, options, volume) {
  if (context?.state !== "running") return undefined;
  const buffer = sound(name);
  if (!buffer) return undefined;
  const source = new AudioBufferSourceNode(context, { buffer, ...options });
  const gain = new GainNode(context, { gain: volume });
  source.connect(gain).connect(context.destination);
  source.start();
  return { source, gain };
}

/** @param {string} name */
export function soundSeconds(name) {
  return sound(name)?.duration;
}

/**
 * @param {string} name
 * @param {number} volume
 * @param {number} speed
 */
export function playSound(name, volume, speed) {
  start(name, { playbackRate: speed }, volume);
}

/**
 * Starts, changes or, at zero, stops a loop.
 * @param {string} name
 * @param {number} volume
 */
export function setLoopVolume(name, volume) {
  const loop = loops.get(name) ?? (volume > 0 ? start(name, { loop: true }, volume) : undefined);
  if (!loop) return;
  if (volume > 0) {
    loop.gain.gain.value = volume;
    loops.set(name, loop);
  } else {
    loop.source.stop();
    loops.delete(name);
  }
}
