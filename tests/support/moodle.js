// Moodle 4.5's ways, over scorm-again:
// - LMSCommit answers "true" even if its request fails, and what it has tried to send is never sent again;
// - a second LMSInitialize throws once objectives have been committed, and after LMSFinish nothing answers;
// - what is written in a preview or a review is stored;
// - the frame begins 260 px down the page, and is 666 px tall.
window.launch = (address, pupil, database, { mode = "normal", refusing = [], losing = false }) => {
  const runtime = new Scorm12API({ logLevel: 5 });
  const { "cmi.core.exit": _exit, "cmi.core.session_time": _time, ...readable } = database;
  runtime.loadFromFlattenedJSON({ ...readable, "cmi.core.student_id": pupil, "cmi.core.lesson_mode": mode });
  const platform = { database, losing, errors: [], finished: false };
  const [written, sent] = [{}, { ...database }];

  function commit() {
    for (const [name, value] of Object.entries(written)) {
      if (sent[name] !== value && !platform.losing) database[name] = value;
      sent[name] = value;
    }
  }

  const before = {
    LMSInitialize() {
      if (Object.keys(written).some((name) => name.includes("objectives"))) throw new TypeError("undefined");
    },
    LMSGetValue() {},
    LMSSetValue(name, value) {
      written[name] = value;
    },
    LMSCommit: commit,
    LMSFinish() {
      platform.finished = true;
      commit();
    },
  };
  const answer = (name) => [
    name,
    (...words) => {
      if (refusing.includes(name)) return "false";
      if (platform.finished && name !== "LMSInitialize") return name === "LMSGetValue" ? "" : "false";
      before[name](...words);
      const result = runtime[name](...words);
      const code = runtime.LMSGetLastError();
      if (code !== "0" && !platform.finished) platform.errors.push([name, ...words, code]);
      return result;
    },
  ];
  Object.assign(window, { platform, API: Object.fromEntries(Object.keys(before).map(answer)) });
  document.body.innerHTML = `<div style="height: 260px"></div>
    <iframe style="display: block; width: 100%; height: 666px; border: 0" src="${address}"></iframe>`;
};
