// The learning platform (LMS) that has launched a package, by SCORM 1.2. One session lasts as long as the document.
import { keepApartFor } from "./storage.js";

/** @typedef {Record<string, (...words: string[]) => unknown>} Api */

const MOST_COMMENTS = 4000;
const MOST_RESPONSE = 255;
const MOST_PARTS = 40;

/**
 * It is in a window above this one, or above the one that opened it.
 * @param {any} place
 * @returns {Api | undefined}
 */
function apiAbove(place) {
  try {
    if (place.API?.LMSInitialize) return place.API;
  } catch {} // a window of another origin
  return place && place.parent !== place ? apiAbove(place.parent) : undefined;
}

/** @param {number} milliseconds */
const timespan = (milliseconds) =>
  String(Math.floor(milliseconds / 3_600_000)).padStart(4, "0") +
  new Date(milliseconds).toISOString().slice(13, 19);

/** Tells the pupils of a shared browser apart, without keeping who they are. */
const checksum = (/** @type {string} */ text) =>
  String([...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 1) >>> 0);

export class Lms {
  /** Whether this document is a package's, and so should have a platform. */
  static expected = false;
  /** @type {Lms | undefined} */
  static session;

  /** Whether the frame was reloaded, and the platform would not begin again. */
  static cutOff = false;

  static connect() {
    Lms.expected = true;
    const api = apiAbove(window) ?? apiAbove(window.top?.opener);
    if (!api) return;
    const session = new Lms(api);
    // A status is never empty.
    if (session.status) {
      Lms.session = session;
      // The platform's page outlives a reload of this frame.
      Object.assign(api, { bitdeckPupil: checksum(session.get("core.student_id")) });
      session.begin();
    }
    if (!("bitdeckPupil" in api)) return;
    Lms.cutOff = !Lms.session;
    keepApartFor(String(api.bitdeckPupil));
  }

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
    this.call("LMSInitialize", "");
    this.status = this.get("core.lesson_status");
    this.kept = this.get("suspend_data");
    this.attempt = this.get("core.lesson_location");
    this.isNewAttempt = this.status === "not attempted" && !this.kept;
    const parts = Math.min(Number(this.get("objectives._count")) || 0, MOST_PARTS);
    this.partNames = Array.from({ length: parts }, (_, index) =>
      this.get(`objectives.${index}.id`).replace(/^\d+\./, ""),
    );
    /** Moodle stores what is written in a preview or a review too, so nothing is written there. */
    this.grades =
      this.get("core.credit") !== "no-credit" && !/review|browse/.test(this.get("core.lesson_mode"));
    /** Whether it has refused the last save. It may also lose one without saying so. */
    this.refusing = false;
    this.saved = "";
  }

  begin() {
    // Moodle's frame reaches below the window, and the question is at its foot.
    const showFrame = () => window.frameElement?.scrollIntoView({ block: "end" });
    showFrame();
    addEventListener("hashchange", showFrame);
    if (!this.grades) return;
    // A platform takes a session that ends with no status for a completed one.
    if (this.status === "not attempted") this.set("core.lesson_status", "incomplete");
    this.commit();
    addEventListener("pagehide", () => {
      this.noteTime();
      this.call("LMSFinish", "");
    });
    // The browser's Back may bring the document back, but not its session.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** @type {(name: string, ...words: string[]) => string} */
  call(name, ...words) {
    try {
      return String(this.api[name](...words) ?? "");
    } catch {
      return "";
    }
  }

  /** @param {string} name */
  get(name) {
    return this.call("LMSGetValue", `cmi.${name}`);
  }

  /** @type {(name: string, value: string | number) => boolean} */
  set(name, value) {
    return this.call("LMSSetValue", `cmi.${name}`, String(value)) === "true";
  }

  noteTime() {
    this.set("core.session_time", timespan(performance.now()));
    this.set("core.exit", "suspend");
  }

  commit() {
    this.noteTime();
    return this.call("LMSCommit", "") === "true";
  }

  /**
   * Each launch reports all of it once, since only then does a save that was lost get through.
   * @param {import("./standing.js").Report} report
   * @param {string} attempt
   * @returns {boolean} whether the platform says that it has taken something new
   */
  save(report, attempt) {
    const isBegun = report.next_task || this.saved || report.parts.some(({ done }) => done);
    if (!this.grades || !isBegun || report.kept === this.saved) return false;
    this.set("core.lesson_location", attempt);
    this.refusing = !this.write(report);
    if (!this.refusing) this.saved = report.kept;
    return !this.refusing;
  }

  /**
   * Whether the platform has accepted it. Only what every platform must support counts.
   * @param {import("./standing.js").Report} report
   */
  write({ kept, complete, score, misconceptions, parts }) {
    // Merely opening the homework must not put a zero in the gradebook, and a grade never falls.
    const scores = parts.some(({ done }) => done) && score >= Number(this.get("core.score.raw"));
    const written = [
      this.set("suspend_data", kept),
      !scores || this.set("core.score.raw", score),
      !complete || this.set("core.lesson_status", "completed"),
    ];
    this.set("core.score.min", 0);
    this.set("core.score.max", 100);
    for (const [index, { name, done, size, score }] of parts.entries()) {
      this.set(`objectives.${index}.id`, `${index + 1}.${name}`);
      this.set(`objectives.${index}.status`, done === size ? "completed" : "incomplete");
      this.set(`objectives.${index}.score.raw`, score);
    }
    // Some platforms show a teacher the comments, and others the interactions.
    for (const [index, words] of misconceptions.entries()) {
      this.comment(`${words}. `);
      this.set(`interactions.${index}.id`, `misconception-${index + 1}`);
      this.set(`interactions.${index}.type`, "fill-in");
      this.set(`interactions.${index}.student_response`, words.slice(0, MOST_RESPONSE));
      this.set(`interactions.${index}.result`, "neutral");
    }
    return this.commit() && written.every(Boolean);
  }

  /**
   * Once only. By the standard a comment is appended, but some platforms replace the earlier ones.
   * @param {string} words
   */
  comment(words) {
    const before = this.get("comments");
    if (before.includes(words) || (before + words).length > MOST_COMMENTS) return;
    if (this.set("comments", words) && before && this.get("comments") === words)
      this.set("comments", before + words);
  }
}
