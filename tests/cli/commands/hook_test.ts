import payloads from "../../fixtures/hook-payloads.json" with { type: "json" };
import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

const FILE = ".agents/skills/clean/SKILL.md";
const CLEAN = { [FILE]: skill("clean", { description: "Sorts buttons by size. Use when tidying a sewing box." }) };

function after(tool_name: string, tool_input: object) {
  return { hook_event_name: "PostToolUse", tool_name, tool_input };
}

/** Sends an event from outside the project, and gives the text for the model. */
async function send(project: Project, event: object, host?: string): Promise<string> {
  const stdin = JSON.stringify({ cwd: project.dir, ...event }).replaceAll("/example/proj", project.dir);
  const { code, stdout, stderr } = await project.run(["hook", ...host ? ["--host", host] : []], { stdin, cwd: ".." });
  assert.deepEqual([code, stderr], [0, ""]);
  if (stdout === "") return "";
  const { hookEventName, additionalContext } = JSON.parse(stdout).hookSpecificOutput;
  assert.equal(hookEventName, JSON.parse(stdin).hook_event_name);
  return additionalContext;
}

async function uses(project: Project) {
  return (await (await project.open()).discover()).skills.find(({ name }) => name === "clean")!.uses;
}

Deno.test("skills hook records the uses in the captured payloads, and tells their hosts apart", async () => {
  for (const [host, expected] of [["gemini", [0, 0, 1, 2]], ["codex", [0, 0, 1]]] as const) {
    using project = new Project({ ...CLEAN, ".claude/skills/other/SKILL.md": skill("other") });
    for (const [index, event] of payloads[host].entries()) {
      const text = await send(project, event);
      assert.deepEqual([await uses(project), text.includes("Does other"), text.includes("Sorts buttons")], [
        expected[index],
        index === 0,
        false,
      ]);
    }
  }
});

Deno.test("skills hook records each kind of use once, and nothing else", async () => {
  using project = new Project({ ...CLEAN, ".agents/skills/clean/notes.txt": "" });
  let total = 0;
  for (
    const [event, count] of [
      [after("Read", { file_path: project.path(FILE), offset: 1 }), 1],
      [after("Read", { file_path: project.path(FILE, "../notes.txt") }), 1],
      [after("Skill", { skill: "clean" }), 1],
      [{ hook_event_name: "UserPromptExpansion", command_name: "clean" }, 1],
      [after("Bash", { command: `head ${FILE}; tail ${FILE}` }), 1],
      [after("run_shell_command", { command: "cat notes.txt", dir_path: ".agents/skills/clean" }), 1],
      [after("Skill", { skill: "unknown" }), 0],
      [after("Bash", { command: `wc ${FILE}` }), 0],
      [after("Read", { file_path: 7 }), 0],
      [{ ...after("activate_skill", { name: "clean" }), tool_response: { error: { message: "no" } } }, 0],
    ] as const
  ) {
    assert.deepEqual([await send(project, event), await uses(project)], ["", total += count], JSON.stringify(event));
  }
});

Deno.test("skills hook sees the config's roots", async () => {
  using project = new Project({ "skills.config.yaml": "roots: [guides]\n", "guides/clean.md": skill("clean") });
  await send(project, after("Read", { file_path: project.path("guides/clean.md") }));
  assert.equal(await uses(project), 1);
});

Deno.test("skills hook starts a session with what the host does not list, within its cap", async () => {
  using project = new Project({ "skills.config.yaml": "budget: 50000\n", ".claude/skills/a/SKILL.md": skill("a") });
  for (let n = 0; n < 90; n++) {
    project.write({ [`skills/s${n}.md`]: skill(`s${n}`, { description: "整理。".repeat(60) }) });
  }
  for (const [host, cap] of [["claude-code", 10_000], ["gemini", 30_000], ["codex", 10_000]] as const) {
    const text = await send(project, { hook_event_name: "SessionStart" }, host);
    const bytes = new TextEncoder().encode(text).length;
    assert.ok(bytes <= cap && bytes > 0.8 * cap, `${host}: ${bytes}`);
    assert.equal(text.includes("Does a work"), host !== "claude-code");
  }
});

Deno.test("skills hook names a skill only for a prompt that clearly wants it", async () => {
  const manual = skill("manual", { description: "Launches paper rockets.", more: "disable-model-invocation: true" });
  using project = new Project({ ...CLEAN, "skills/manual.md": manual });
  const ask = (prompt: string) => send(project, { hook_event_name: "UserPromptSubmit", prompt });
  assert.match(await ask("sort the buttons in my sewing box"), /^- clean: Sorts/m);
  const echo = "<hook_context>clean: Sorts buttons by size</hook_context>\n\nhello";
  for (const prompt of ["thanks", "make the button blue", "launch paper rockets", echo]) {
    assert.equal(await ask(prompt), "");
  }
});

Deno.test("skills hook hands back the errors of an edited skill", async () => {
  using project = new Project({ ...CLEAN, "skills/bad/SKILL.md": "---\nname: bad\n---\nBody\n", "skills.md": "" });
  for (
    const event of [
      after("Edit", { file_path: project.path("skills/bad/SKILL.md") }),
      after("apply_patch", { command: "*** Begin Patch\n*** Update File: skills/bad/SKILL.md\n*** End Patch" }),
      after("Bash", { command: "sed -i /description/d skills/bad/SKILL.md" }),
    ]
  ) assert.match(await send(project, event), /bad\/SKILL\.md:\d+:\d+: .*description/);
  for (const file_path of [FILE, "skills.md"]) assert.equal(await send(project, after("Write", { file_path })), "");
  assert.equal(await uses(project), 0);
});

Deno.test("skills hook exits 0 with one line on stderr, whatever goes wrong", async () => {
  using project = new Project({ ...CLEAN, "sub/skills.config.yaml": "nonsense: 1\n" });
  const use = (cwd: string) => JSON.stringify({ ...after("Skill", { skill: "clean" }), cwd: project.path(cwd) });
  for (
    const [args, options] of [
      ...["", "{", "null", use("gone"), use("sub")].map((stdin) => [[] as string[], { stdin }] as const),
      [["--host", "nobody"], { stdin: use(".") }],
      [[], { stdin: use("."), env: { SKILLS_STATE_DIR: project.path(FILE) } }],
    ] as const
  ) {
    const { code, stdout, stderr } = await project.run(["hook", ...args], options);
    assert.deepEqual([code, stdout], [0, ""]);
    assert.match(stderr, /^skills: .*\n$/);
  }
});
