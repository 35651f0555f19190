import { assert } from "../../support/deps.ts";
import { COMMAND, Project, skill } from "../../support/project.ts";

const FILES = {
  "skills/deploy-site/SKILL.md": skill("deploy-site"),
  "skills/odd/SKILL.md": skill("odd $(touch pwned)"),
  "my tree/depot.md": skill("depot"),
};

function isInstalled(shell: string) {
  try {
    return new Deno.Command(shell, { args: ["--version"] }).outputSync().success;
  } catch {
    return false;
  }
}

/** Runs a shell's code with `skills` on the PATH. */
async function inShell(project: Project, shell: string, code: string) {
  project.write({ ".bin/skills": `#!/bin/sh\nexec ${COMMAND.map((word) => `'${word}'`).join(" ")} "$@"\n` });
  Deno.chmodSync(project.path(".bin/skills"), 0o755);
  const env = { ...project.env, PATH: `${project.path(".bin")}:${project.env.PATH}`, TERM: "dumb" };
  const { stdout } = await new Deno.Command(shell, { args: ["-c", code], cwd: project.dir, env, clearEnv: true })
    .output();
  assert.throws(() => Deno.statSync(project.path("pwned")));
  return new TextDecoder().decode(stdout).trim().split(/\r?\n/);
}

Deno.test("completions bash completes commands, flags, values and names, each as one word", async () => {
  using project = new Project(FILES);
  const lines = ["sh", "show --with", "index --format = x", "show dep", "show odd", `show --root "'my tree'" dep`];
  const asks = lines.map((line) =>
    `COMP_WORDS=(skills ${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _skills_complete; echo "\${COMPREPLY[*]}"`
  );
  assert.deepEqual(await inShell(project, "bash", ['eval "$(skills completions bash)"', ...asks].join("\n")), [
    "show",
    "--with-resources",
    "xml",
    "deploy-site",
    "odd\\ \\$\\(touch\\ pwned\\)",
    "depot",
  ]);
});

Deno.test(
  "completions fish completes commands, flags, values, names and paths",
  { ignore: !isInstalled("fish") },
  async () => {
    using project = new Project(FILES);
    const lines = ["sh", "show --with", "index --format=x", "show dep", "show --root 'my tree' dep", "validate ski"];
    const asks = lines.map((line) => `complete -C "skills ${line}"`);
    const output = await inShell(project, "fish", ["skills completions fish | source", ...asks].join("\n"));
    assert.deepEqual(output.map((line) => line.split("\t")[0]), [
      "show",
      "--with-resources",
      "--format=xml",
      "deploy-site",
      "depot",
      "skills/",
    ]);
  },
);

Deno.test("completions zsh completes a line at a real prompt", { ignore: !isInstalled("zsh") }, async () => {
  using project = new Project(FILES);
  const lines = ["sh", "show --with", "index --format=x", "show dep", "show odd", "validate ski"];
  project.write({
    ".setup.zsh": `autoload -U compinit; compinit -u -D; eval "$(skills completions zsh)"
      keep() { print -r -- $BUFFER >> .lines; BUFFER= }; zle -N keep; bindkey -e '^T' keep; print RE''ADY`,
  });
  const keys = lines.map((line) => `skills ${line}\\t\\C-t`).join("");
  const driver = `zmodload zsh/zpty; zpty z zsh -f -i; zpty -w z 'source .setup.zsh'; zpty -r z out '*READY*'
    zpty -w z $'${keys}exit'; while zpty -r z out; do :; done; cat .lines`;
  assert.deepEqual((await inShell(project, "zsh", driver)).map((line) => line.trim().replace(/\/$/, "")), [
    "skills show",
    "skills show --with-resources",
    "skills index --format=xml",
    "skills show deploy-site",
    "skills show odd\\ \\$\\(touch\\ pwned\\)",
    "skills validate skills",
  ]);
});

Deno.test("completions refuses a shell that it does not know", async () => {
  using project = new Project();
  const { code, stderr } = await project.run(["completions", "csh"]);
  assert.deepEqual([code, stderr], [2, "skills: the shell is 'csh', expected bash or zsh or fish\n"]);
});
