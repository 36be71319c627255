const compat = require("eslint-plugin-compat");
const es = require("eslint-plugin-es-x");

module.exports = [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    settings: {
      browsers: ["ios_saf 15.0-15.1"],
      // Used only where the browser has it.
      polyfills: ["navigator.wakeLock"],
      // Also finds a method whose object's type is unknown, as in list.at(-1).
      "es-x": { aggressive: true },
    },
    rules: {
      // What the two lists above miss.
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal" },
        { property: "requestSubmit" },
        { property: "showModal" },
        { property: "checkVisibility" },
      ],
    },
  },
];
