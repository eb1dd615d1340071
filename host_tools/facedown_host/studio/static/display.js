// The device's display, on a canvas.

import { make } from "./page.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIGHT = [214, 238, 255, 255];

/** @param {string} label what a screen reader calls it */
export function makeDisplay(label) {
  const canvas = make("canvas", { width: WIDTH, height: HEIGHT, role: "img", ariaLabel: label });
  return {
    node: make("div", { className: "oled" }, canvas),
    /** @param {Uint8Array} frame 8 pages of 128 columns, bit 0 on top */
    show(frame) {
      const picture = new ImageData(WIDTH, HEIGHT);
      for (let y = 0; y < HEIGHT; y++) {
        for (let x = 0; x < WIDTH; x++) {
          const isLit = (frame[(y >> 3) * WIDTH + x] >> (y & 7)) & 1;
          if (isLit) picture.data.set(LIGHT, 4 * (y * WIDTH + x));
        }
      }
      canvas.getContext("2d")?.putImageData(picture, 0, 0);
    },
  };
}

/** @param {string} base64 */
export const decodeFrame = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
