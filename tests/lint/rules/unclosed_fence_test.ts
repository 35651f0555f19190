import { testRule, withBody } from "./findings.ts";

testRule("unclosed-fence", {
  "finds an open block after closed ones": [withBody("```\na\n```\n\n~~~sh\nb"), 10],
  "takes no shorter fence for the end": [withBody("````\na\n```\nText."), 6],
  "finds a block that runs into the next": [withBody("```sh\na\n\nThen:\n\n```py\nb\n```"), 6],
  "finds the end of an outer block that an inner one cut short": [withBody("```md\n```sh\na\n```\n```\nText."), 10],
  "finds one in a linked resource": [withBody("[a](a.md)", { "a.md": "A\n\n```\nb\n" }), "a.md:3"],
  "leaves a block inside a longer fence alone": [withBody("````\n```sh\na\n```\n````")],
  "leaves an opening line that Markdown shows alone": [withBody("```markdown\n```sh\n```")],
  "leaves an indented fence in code alone": [withBody('```py\ntext = """\n    ```json\n    {}\n    ```\n"""\n```')],
  "leaves blocks in lists and quotes alone": [withBody("1. ```sh\n   a\n   ```\n\n> ```\n> b\n> ```")],
  "leaves inline code and CRLF alone": [withBody("```a``` is code.\r\n\r\n```\r\nb\r\n```\r")],
  "leaves a stray fence with nothing after it alone": [withBody("Text.\n\n```\n")],
});
