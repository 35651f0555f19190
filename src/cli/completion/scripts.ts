/** The shells that have a completion script. */
export type Shell = "bash" | "zsh" | "fish";

/** Each script asks the command itself what could come next, so it does not go stale when the command is upgraded. */
export const SCRIPTS: Record<Shell, string> = {
  bash: `_skills_complete() {
  local line word
  COMPREPLY=()
  while IFS= read -r line; do
    if [[ $line == :files ]]; then
      compopt -o default 2>/dev/null
    else
      printf -v word %q "\${line%%$'\\t'*}"
      COMPREPLY+=("$word")
    fi
  done < <("\${COMP_WORDS[0]}" __complete bash "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -F _skills_complete skills skills-toolkit
`,
  zsh: `#compdef skills skills-toolkit
_skills() {
  local line word
  local -a proposals
  for line in \${(f)"$("\${words[1]}" __complete zsh "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
    if [[ $line == :files ]]; then
      compset -P '--*='
      _files
      return
    fi
    word=\${line%%$'\\t'*}
    proposals+=("\${\${word//\\\\/\\\\\\\\}//:/\\\\:}\${\${line:\${#word}}/$'\\t'/:}")
  done
  _describe skills proposals
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _skills "$@"
else
  compdef _skills skills skills-toolkit
fi
`,
  fish: `function __skills_complete
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    set -l lines ($words[1] __complete fish $words[2..] "$partial" 2>/dev/null)
    if test "$lines" = :files
        __fish_complete_path "$partial"
    else
        string join -- \\n $lines
    end
end
complete -c skills -f -a '(__skills_complete)'
complete -c skills-toolkit -f -a '(__skills_complete)'
`,
};
