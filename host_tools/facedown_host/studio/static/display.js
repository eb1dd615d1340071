// The device's display, on a canvas.

import { make } from "./page.js";

const WIDTH = 128;
const HEIGHT = 64;
// The browser then scales the canvas smoothly, and the device's pixels stay even at any size.
const SCALE = 4;
const LIGHT = "#d6eeff";

/** @param {string} label what a screen reader calls it */
export function makeDisplay(label) {
  const [width, height] = [WIDTH * SCALE, HEIGHT * SCALE];
  const canvas = make("canvas", { width, height, role: "img", ariaLabel: label });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SCALE, SCALE);
  pen.fillStyle = LIGHT;
  return {
    node: make("div", { className: "oled" }, canvas),
    /** @param {Uint8Array} frame 8 pages of 128 columns, bit 0 on top */
    show(frame) {
      pen.clearRect(0, 0, WIDTH, HEIGHT);
      for (let y = 0; y < HEIGHT; y++) {
        for (let x = 0; x < WIDTH; x++) {
          const isLit = (frame[(y >> 3) * WIDTH + x] >> (y & 7)) & 1;
          if (isLit) pen.fillRect(x, y, 1, 1);
        }
      }
    },
  };
}

/** @param {string} base64 */
export const decodeFrame = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
