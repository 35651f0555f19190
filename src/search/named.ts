/** A task this short is mostly keywords, so a plain word in it that is a skill's name is taken to mean that skill. */
const SHORT_QUERY_WORDS = 6;

const TOKEN = /[^\s,;!?()[\]{}<>"'`*/$@“”‘’、。，「」]+/g;

/**
 * The names that a query asks for. A name with a hyphen counts anywhere. One that is a plain word, such as `review`,
 * turns up in many a task by chance, so in a long query it must be marked: `/review`, `$review`, in quotes or backticks,
 * after "use", or beside the word "skill".
 */
export function namedIn(query: string, names: Iterable<string>): Set<string> {
  const text = query.toLowerCase();
  const tokens = Array.from(
    text.matchAll(TOKEN),
    ({ 0: word, index }) => ({ word: word.replace(/[.:]+$/, ""), index }),
  );
  const meant = new Set<string>();
  tokens.forEach(({ word, index }, at) => {
    const lead = text.slice(Math.max(0, index - 2), index);
    const isPath = /\S\/$/.test(lead) || text[index + word.length] === "/";
    const isMarked = /(?:^|\s)[/$@]$/.test(lead) ||
      (/["'`]$/.test(lead) && lead.at(-1) === text[index + word.length]) ||
      /^(?:use|skill)$/.test(tokens[at - 1]?.word ?? "") || tokens[at + 1]?.word === "skill";
    if (word.includes("-") || (!isPath && (isMarked || tokens.length <= SHORT_QUERY_WORDS))) meant.add(word);
    // Chinese and Japanese put no space around a name.
    if (/[\u3000-\u9fff]/.test(word)) {
      for (const latin of word.match(/[a-z\d]+(?:-[a-z\d]+)+/g) ?? []) meant.add(latin);
    }
  });
  return new Set([...names].filter((name) => meant.has(name.toLowerCase()) || name.toLowerCase() === text.trim()));
}
