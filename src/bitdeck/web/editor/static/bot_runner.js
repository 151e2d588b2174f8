// Gives the student's Python one task at a time, follows its game, and ends it if the bot never returns.
import { showPrinted, showProgress } from "./bot_outcome.js";
import { one } from "./dom.js";
import { unlessLeft } from "./page.js";
import { leaving } from "./transport.js";

const TICKS_A_SECOND = 4;
const START_SECONDS = 180;

/**
 * @typedef {{fault: string, line?: number | null, loaded?: boolean, moves?: string[]}} Failure
 *   `moves` lead to the position that caused it
 * @typedef {typeof import("../../../site/editor/sandbox.js").Sandbox} SandboxClass
 */

export class Runner {
  words = one("#workshop").dataset;
  /** @type {InstanceType<SandboxClass> | undefined} */
  sandbox;
  /** @type {((answer: any) => void) | undefined} */
  resolve;
  /** @type {string[]} */
  moves = [];
  ready = false;
  thinking = false;
  ticks = 0;

  /** @param {SandboxClass} Sandbox */
  constructor(Sandbox) {
    this.Sandbox = Sandbox;
    // Counted in ticks rather than by the clock, since a device that sleeps stops the bot too.
    const timer = setInterval(() => this.tick(), 1000 / TICKS_A_SECOND);
    leaving().addEventListener("abort", () => {
      clearInterval(timer);
      this.sandbox?.end();
    });
    this.start();
  }

  start() {
    this.ready = this.thinking = false;
    this.ticks = 0;
    this.sandbox = new this.Sandbox((news) => this.hear(news));
    return this.sandbox;
  }

  tick() {
    const seconds = ++this.ticks / TICKS_A_SECOND;
    if (this.thinking && seconds > Number(this.words.moveSeconds)) this.end(this.words.tooSlow);
    else if (this.sandbox && !this.ready && seconds > START_SECONDS) this.hear({ died: true });
  }

  /** @param {Record<string, any>} news see `trial.py` */
  hear(news) {
    if (news.died) this.end(this.ready ? this.words.died : this.words.cannotStart);
    else if (news.ready) this.ready = true;
    else if (news.arriving) this.ticks = 0;
    else if ("printed" in news) showPrinted(String(news.printed));
    else if ("thinking" in news) [this.thinking, this.ticks] = [news.thinking, 0];
    else if (news.move) this.moves.push(news.move);
    else if (news.begins) {
      this.moves = [];
      showProgress(Number(news.begins));
    } else if (news.answer) this.finish(news.answer);
  }

  /** @param {Record<string, any>} answer */
  finish(answer) {
    this.resolve?.(answer.loaded ? { ...answer, moves: this.moves } : answer);
    this.resolve = undefined;
  }

  /**
   * Only ending the worker stops every kind of loop. Another starts at once, unless starting is what fails.
   * @param {string | undefined} fault
   */
  end(fault) {
    this.finish({ fault, loaded: this.thinking });
    this.sandbox?.end();
    this.sandbox = undefined;
    if (this.ready) this.start();
  }

  stop() {
    if (this.resolve) this.end(this.words.stopped);
  }

  /**
   * @param {{task: string, moves?: string[]} & Record<string, unknown>} request see `Trial.serve`
   * @returns {Promise<any>} the answer, or a Failure
   */
  run(request) {
    const { game, options } = this.words;
    const rules = { game, options: Object.fromEntries(new URLSearchParams(options)) };
    this.moves = request.moves ?? [];
    (this.sandbox ?? this.start()).send({ ...request, ...rules, lang: document.documentElement.lang });
    return unlessLeft(
      new Promise((resolve) => {
        this.resolve = resolve;
      }),
    );
  }
}
