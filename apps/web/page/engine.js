// The page's end of a worker that plays one game.
/// <reference path="../../../core/report/web/dom.js" />
/* global element */
/* exported Engine */
"use strict";

// A page from file:// may start a worker only from a blob.
const WORKER_ADDRESS = URL.createObjectURL(
  new Blob([String(element("worker").textContent)], {type: "text/javascript"}));

class Engine {
  constructor() {
    /** @type {((reply: {error?: string}) => void)[]} One for each call that has no answer yet. */
    this.waiting = [];
    this.worker = new Worker(WORKER_ADDRESS);
    this.worker.onmessage = ({data}) => this.waiting.splice(0, 1).forEach((take) => take(data));
    this.worker.onerror = () => this.waiting.splice(0).forEach(
      (take) => take({error: "This browser could not start the game."}));
    this.worker.postMessage(element("module").textContent);
  }

  /**
   * Calls a function of engine.h, and rejects with the core's message if that fails.
   * @param {"start" | "play" | "review" | "hand"} call
   * @returns {Promise<unknown>}
   */
  call(call, input = "", index = 0) {
    return new Promise((resolve, reject) => {
      this.waiting.push((reply) => (reply.error ? reject(new Error(reply.error)) : resolve(reply)));
      this.worker.postMessage({call, input, index});
    });
  }

  /**
   * @param {URLSearchParams} address
   * @param {string} seed for an address that has none
   */
  start(address, seed) {
    const options = [...address].filter(([name]) => name !== "game").map((pair) => pair.join("="));
    const words = [String(address.get("game")), `seed=${seed}`, ...options];
    return this.call("start", words.map((word) => `${word.split("\0").join("\ufffd")}\0`).join(""));
  }

  /** Ends a search at once. Calls that have no answer yet never get one. */
  close() {
    this.waiting = [];
    this.worker.terminate();
  }
}
