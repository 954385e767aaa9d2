import assert from "node:assert/strict";

/** Every key of `expected` matches: numbers to 12 digits, lists in full, and the rest exactly. */
export function assertClose(actual, expected, place = "result") {
  if (typeof expected === "number") {
    const near =
      typeof actual === "number" && Math.abs(actual - expected) <= 1e-12 * Math.max(1, Math.abs(expected));
    assert.ok(near, `${place} is ${actual}, not ${expected}`);
  } else if (expected === null || typeof expected !== "object") {
    assert.equal(actual, expected, `${place} is ${actual}, not ${expected}`);
  } else {
    if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, `the length of ${place}`);
    for (const [key, value] of Object.entries(expected)) assertClose(actual?.[key], value, `${place}.${key}`);
  }
}
