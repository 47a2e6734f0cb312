// The server's messages advise the options of the command line. The page has other ways.

/** Options that are settings of the page. */
const SETTINGS = [
  [/(?<!anaphora setup )--model large\b/g, "the large model"],
  [/--lang\b/g, "the language setting"],
];

/** What to do in place of a remedy that names one of these. Any other such remedy is left out. */
const REMEDIES = {
  "--encoding": "If it is text, save it as UTF-8.",
  "--text-field": "Save each text as a file of its own, or paste it.",
  "--markup": "Give the file the suffix of what it holds, such as .txt, .html, .pdf or .docx.",
  "--from": "If it is annotated, give it the suffix of its format.",
  "--allow-text-mismatch": "Choose layers of the same text.",
};

export function inPageTerms(message) {
  const named = SETTINGS.reduce((text, [option, words]) => text.replace(option, words), message);
  const [cause, ...remedies] = named.split(/(?<=\.) (?=[A-Z])/);
  const reworded = remedies.map((sentence) => {
    const [option] = sentence.match(/(?<= )--[a-z][a-z-]*/) ?? [];
    // A whole command, such as the one that sets a model up, is meant for a terminal.
    return !option || /\banaphora [a-z]+ --/.test(sentence) ? sentence : REMEDIES[option];
  });
  return [cause, ...reworded.filter(Boolean)].join(" ");
}
