// Sounds and music. A browser stays silent until the player's first gesture.

const CHANNELS = 24; // sounds at once; one more takes the place of the oldest

export class Speaker {
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #sounds = new Map();
  /** @type {Set<AudioBufferSourceNode>} */
  #playing = new Set();
  /** @type {AudioBufferSourceNode | undefined} */
  #music;
  #listening = new AbortController();
  #read;

  /** @param {(name: string) => Uint8Array} read gives a sound's file */
  constructor(read) {
    this.#read = read;
    this.context = new AudioContext();
    this.master = new GainNode(this.context);
    this.master.connect(this.context.destination);
    const wake = () => (document.hidden ? this.context.suspend() : this.context.resume());
    for (const kind of ["keydown", "pointerdown", "pointerup", "visibilitychange"]) {
      document.addEventListener(kind, wake, { signal: this.#listening.signal });
    }
  }

  /** @param {string} name @param {number} volume @param {number} pan */
  async play(name, volume, pan) {
    // Before the first gesture, sounds would pile up and then all play at once.
    if (this.context.state !== "running" && !navigator.userActivation?.isActive) return;
    const source = new AudioBufferSourceNode(this.context, { buffer: await this.#decode(name) });
    source
      .connect(new GainNode(this.context, { gain: volume }))
      .connect(new StereoPannerNode(this.context, { pan }))
      .connect(this.master);
    source.onended = () => this.#playing.delete(source);
    source.start();
    this.#playing.add(source);
    if (this.#playing.size > CHANNELS) {
      const [oldest] = this.#playing;
      oldest.stop();
      this.#playing.delete(oldest);
    }
  }

  /** @param {string | undefined} path @param {number} volume @param {boolean} loop */
  async playMusic(path, volume, loop) {
    this.#music?.stop();
    this.#music = undefined;
    if (!path) return;
    const source = new AudioBufferSourceNode(this.context, { loop });
    source.connect(new GainNode(this.context, { gain: volume })).connect(this.master);
    source.start();
    this.#music = source;
    source.buffer = await this.#decode(path);
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.master.gain.value = volume;
  }

  /** Stop the music. Sounds ring out. */
  stop() {
    this.#listening.abort();
    this.playMusic(undefined, 0, false);
  }

  /** @param {string} name */
  #decode(name) {
    let sound = this.#sounds.get(name);
    if (!sound) {
      sound = this.context.decodeAudioData(this.#read(name).slice().buffer).catch(() => {
        throw new Error(`The sound ${name} cannot be read. Save it again as WAV or MP3.`);
      });
      this.#sounds.set(name, sound);
    }
    return sound;
  }
}
