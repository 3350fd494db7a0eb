import transliterate from "any-ascii";

const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon phi chi psi omega";
const MATHS = {
  ...Object.fromEntries(
    GREEK.split(" ").map((name, index) => [String.fromCharCode(0x3b1 + index), name === "o" ? name : `\\${name}`]),
  ),
  ...{ "−": "-", "×": "\\times", "±": "\\pm", "≥": "\\geq", "≤": "\\leq", "≠": "\\neq", "≈": "\\approx" },
  ...{ "↑": "\\uparrow", "↓": "\\downarrow", "→": "\\rightarrow", Σ: "\\Sigma", Δ: "\\Delta" },
};

const ESCAPES: Record<string, string> = {
  ...Object.fromEntries(Object.entries(MATHS).map(([sign, command]) => [sign, `$${command}$`])),
  ...Object.fromEntries([..."&%$#_{}"].map((sign) => [sign, `\\${sign}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // Directly after a row's `\\`, LaTeX would read these characters as options of that command.
  "[": "{[}",
  "*": "{*}",
};

/** What pdflatex sets with no package: ASCII, most accented Latin letters, and common punctuation. */
const PLAIN = /^(?:[ -~‘’“”–—…†‡ßæœøłÆŒØŁ¡¿£°]|(?=[À-ſ])[^ĄąĘęĮįŲųÐðÞþĐđĦħĸĿŀŉŊŋŦŧſ÷])$/;

function escapeCharacter(character: string): string {
  return ESCAPES[character] ?? character;
}

/** A word in letters that pdflatex lacks stays as it is for XeLaTeX and LuaLaTeX, and is spelt in Latin letters for pdflatex. */
function escapeWord(word: string): string {
  const escape = (text: string): string => [...text].map(escapeCharacter).join("");
  // One Greek letter is a symbol, and several are a word.
  const isPlain =
    !/\p{sc=Greek}{2}/u.test(word) && [...word].every((character) => character in ESCAPES || PLAIN.test(character));
  if (isPlain) return escape(word);
  const whole = [...word]
    .map((character) => (/\p{L}/u.test(character) ? character : escapeCharacter(character)))
    .join("");
  return `\\ifdefined\\Umathcode{}${whole}\\else{}${escape(transliterate(word))}\\fi{}`;
}

export function escapeLatex(text: string): string {
  return text
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[^ ]+/g, escapeWord);
}
