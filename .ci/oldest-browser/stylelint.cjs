// A browser that lacks these only looks a little plainer.
const harmless = ["css-focus-visible", "css-resize", "css-content-visibility", "css-color-adjust"];

module.exports = {
  plugins: [require.resolve("stylelint-no-unsupported-browser-features")],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers: ["ios_saf 15.0-15.1"], ignorePartialSupport: true, ignore: harmless },
    ],
  },
};
