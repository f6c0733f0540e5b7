import { globSync, readFileSync } from "node:fs";
import * as ts from "typescript/ast";
import { API } from "typescript/sync";
import { templateOf } from "../../web/messages/word-phrase.ts";

function templateIn(node) {
  if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === "say") {
    const { template } = node;
    if (ts.isNoSubstitutionTemplateLiteral(template)) return [template.text];
    return [templateOf([template.head.text, ...template.templateSpans.flatMap(({ literal }) => ["", literal.text])])];
  }
  if (ts.isCallExpression(node) && node.expression.getText() === "counted") {
    // A noun that is not spelt out shows up as a template that has no translation.
    const [one, many = `${one}s`] = node.arguments.slice(1).map((each) => (ts.isStringLiteral(each) ? each.text : "?"));
    return many === `${one}s` ? [`{0} ${many}`] : [`{0} ${one}`, `{0} ${many}`];
  }
  return [];
}

/** Every template that the source can say, with the first file that says it. */
export function saidInSource() {
  using compiler = new API();
  const said = new Map();
  for (const path of globSync("src/**/*.ts", { exclude: ["**/*.test.ts"] })) {
    const text = readFileSync(path, "utf8");
    if (!/\bsay`|\bcounted\(/.test(text)) continue;
    (function visit(node) {
      for (const template of templateIn(node)) if (!said.has(template)) said.set(template, path);
      node.forEachChild(visit);
    })(compiler.createSourceFile(path, text).sourceFile);
  }
  return said;
}
