// What belongs under each key of the device's storage. Whatever else is found there counts as absent.
/** @typedef {(found: any) => any} Shape Gives the part that fits, or undefined. */

/** @type {(fits: (found: any) => boolean) => Shape} */
const only = (fits) => (found) => (fits(found) ? found : undefined);
const text = only((found) => typeof found === "string");
// Codes and tokens go into headers and addresses.
const code = only((found) => typeof found === "string" && /^[\w-]+$/.test(found));
const number = only(Number.isFinite);
const integer = only(Number.isInteger);
const flag = only((found) => typeof found === "boolean");

/** @type {(item: Shape) => Shape} */
const list = (item) => (found) =>
  Array.isArray(found) ? found.map(item).filter((each) => each !== undefined) : undefined;

/**
 * @param {Record<string, Shape>} fields others pass as they are, unless `*` has a shape for them
 * @param {string[]} needed
 * @returns {Shape}
 */
function object(fields, ...needed) {
  const shapes = new Map(Object.entries(fields));
  return (found) => {
    if (typeof found !== "object" || !found || Array.isArray(found)) return undefined;
    const fitting = Object.entries(found)
      .map(([name, value]) => [name, (shapes.get(name) ?? shapes.get("*") ?? only(() => true))(value)])
      .filter(([, value]) => value !== undefined);
    const whole = Object.fromEntries(fitting);
    return needed.every((name) => name in whole) ? whole : undefined;
  };
}

const seat = object({ seat: number, token: code, return_code: text }, "seat", "token");
const work = object({ id: code, name: text, copies: list(text), sent: flag }, "id", "name", "copies");
const each = (/** @type {Shape} */ shape) => object({ "*": shape });
const path = each(object({ stars: integer, done: integer, of: integer }, "stars", "done", "of"));
const summary = object(
  {
    path,
    beaten: each(list(text)),
    next_bots: object({}),
    best: each(integer),
    daily_deals: list(text),
    streak: integer,
  },
  "daily_deals",
  "streak",
);

/** By the key, or by its part up to the colon. Python checks the site's own entries. */
const SHAPES = new Map(
  Object.entries({
    "table:": object(
      {
        game: code,
        seats: list(seat),
        day: text,
        at: number,
        over: flag,
        attempt: code,
        deal: code,
        name: text,
        challenge: text,
        answers: flag,
        who: code,
        sender: text,
      },
      "seats",
    ),
    "best:": object({ score: number }, "score"),
    "fits:": flag,
    "bot-code:": text,
    "bot-result:": object(
      {
        interval: list(number),
        lost: list(object({ score: text, record: text }, "score", "record")),
      },
      "interval",
      "lost",
    ),
    sound: flag,
    "class:": object({ token: code, attempt: code, out: flag }),
    "daily:": object({ day: text, code }, "day", "code"),
    "to-beat:": object({ day: text, score: number }, "day", "score"),
    "homework:": object({ works: list(work), kept: text, sent: text }),
    collected: object({ words: list(code), names: text }),
    summary,
    path,
    "path-step": text,
    "unsolved-daily": text,
    "knows-return-code": flag,
    "offer-bringing": flag,
    lang: text,
    symbols: text,
    results: object({ beaten: each(list(text)), dailies: each(each(object({ score: integer }, "score"))) }),
    "latest-class": object({ code, at: number }, "code"),
    taught: each(object({ title: text, token: code }, "token")),
    learner: only((found) => typeof found === "string" && /^[ -~]+$/.test(found)),
    "former-learners": list(text),
    record: object({ name: text, bytes: text }, "name", "bytes"),
    "in-cookie": text,
    bot: code,
    pace: text,
  }),
);

/** @type {(key: string, found: unknown) => any} */
export function fitted(key, found) {
  const shape = SHAPES.get(key.replace(/:.*/, ":"));
  return (shape ? shape(found) : found) ?? null;
}
