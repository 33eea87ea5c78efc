/** The core's advice is for a command line. These put it as it applies here. */
const replacements: [RegExp, string][] = [
  [/\/files\/\d+\/?/g, ""],
  [/;? 'chromalife presets' lists them/, ""],
  [/ in [^;]*installed Golly.*--rule-path/, "; open that file together with this one"],
  [/without compute shaders \(OpenGL 4\.3\)/, "in a browser"],
  [/use --engine cpu(, or update the driver)?/, "use the cpu engine"],
  [/(?<=^|[ (])--([a-z-]+[a-z\d])/g, "$1"],
];

/** Further lines quote the user's text, which stays as it is. */
export const forBrowser = (message: string): string =>
  message.replace(/.*/, (line) => replacements.reduce((text, [from, to]) => text.replace(from, to), line));
