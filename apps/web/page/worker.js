// Runs the WebAssembly module of engine.h, away from the page, which so never waits for a search.
"use strict";

/** @typedef {Record<string, (...values: number[]) => number>} Exports */

/** The module is always given a seed and opens no file, so any call to the system is a crash. */
const NO_SYSTEM = new Proxy({}, {
  get: (_, name) => () => {
    throw new Error(`the game stopped in ${String(name)}`);
  },
});

/** @type {(base64: string) => Promise<(call: string, input: string, index: number) => string>} */
async function instantiate(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const {instance} = await WebAssembly.instantiate(bytes, {wasi_snapshot_preview1: NO_SYSTEM});
  const functions = /** @type {Exports} */ (instance.exports);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  functions._initialize();
  const engine = functions.engine_open();
  return (call, input, index) => {
    const encoded = new TextEncoder().encode(input);
    const address = functions.engine_input(engine, encoded.length) >>> 0;
    new Uint8Array(memory.buffer).set(encoded, address);
    const start = functions[`engine_${call}`](engine, index) >>> 0;
    const reply = new Uint8Array(memory.buffer, start);
    return new TextDecoder().decode(reply.subarray(0, reply.indexOf(0)));
  };
}

// The first message is the module. Each later one is a call, and they are answered in order.
self.onmessage = (first) => {
  const ready = instantiate(first.data);
  self.onmessage = ({data: {call, input, index}}) => {
    ready
      .then((run) => JSON.parse(run(call, input, index)))
      .then((reply) => self.postMessage(reply), (error) => self.postMessage({error: `${error}`}));
  };
};
