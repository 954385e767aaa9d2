// Characters that the bundled font lacks, drawn with the browser's own fonts.

export interface Glyph {
  /** In CSS pixels; the rest are in device pixels. */
  advance: number;
  width: number;
  height: number;
  /** From the bitmap's corner to the pen, on the baseline. */
  left: number;
  top: number;
  alpha: Uint8Array;
}

const canvas = new OffscreenCanvas(1, 1);

export function drawGlyph(codePoint: number, size: number, density: number, bold: boolean): Glyph {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("No 2D canvas.");
  const character = String.fromCodePoint(codePoint);
  const font = `${bold ? 600 : 400} ${size * density}px system-ui, sans-serif`;
  context.font = font;
  const metrics = context.measureText(character);
  const left = Math.ceil(metrics.actualBoundingBoxLeft) + 1;
  const top = Math.ceil(metrics.actualBoundingBoxAscent) + 1;
  const width = (canvas.width = Math.max(1, left + Math.ceil(metrics.actualBoundingBoxRight) + 1));
  const height = (canvas.height = Math.max(1, top + Math.ceil(metrics.actualBoundingBoxDescent) + 1));
  context.font = font; // resizing resets it
  context.fillText(character, left, top);
  const alpha = new Uint8Array(context.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 3));
  return { advance: metrics.width / density, width, height, left, top, alpha };
}
