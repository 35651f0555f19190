// Lists a root and reads each skill file in it, with no parsing. It imports nothing, as that would add to its time.
const [root = "."] = Deno.args;
let characters = 0;
for (const { name } of Deno.readDirSync(root)) characters += Deno.readTextFileSync(`${root}/${name}/SKILL.md`).length;
console.log(characters);
