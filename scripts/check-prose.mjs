// Finds the misuses of prose that the compiler lets through: a phrase treated as a string, and a sentence left as one.
import { relative, resolve } from "node:path";
import * as ts from "typescript/ast";
import { API } from "typescript/sync";

using compiler = new API();
const [{ program, checker }] = compiler.createSnapshot({ openProjects: [resolve("tsconfig.json")] }).getProjects();

const membersOf = (type) => (type?.isUnionType() ? type.getTypes() : [type]);
const mayBePhrase = (type) => membersOf(type).some((each) => each?.getSymbol()?.name === "Phrase");
const isProse = (node) => mayBePhrase(checker.getTypeAtLocation(node));
const holdsProse = (node) =>
  membersOf(checker.getTypeAtLocation(node)).some((each) => mayBePhrase(each.getNumberIndexType()));

const COMPARISONS = [ts.SyntaxKind.EqualsEqualsEqualsToken, ts.SyntaxKind.ExclamationEqualsEqualsToken];
const SUMS = [ts.SyntaxKind.PlusToken, ts.SyntaxKind.PlusEqualsToken];
const STRING_METHODS = ["join", "includes", "indexOf"];

function fixedTextOf(node) {
  if (ts.isTaggedTemplateExpression(node.parent)) return undefined;
  if (ts.isStringLiteralLikeNode(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map((span) => span.literal)].map(({ text }) => text).join("");
}

/** The compiler gives no expected type to what is spread into a list, so that is taken from the list. */
function expectedTypeOf(node) {
  const isWrapper = (each) =>
    ts.isArrayLiteralExpression(each) || ts.isConditionalExpression(each) || ts.isParenthesizedExpression(each);
  const outer = ts.findAncestor(node.parent, (each) => !isWrapper(each));
  if (!ts.isSpreadElement(outer)) return checker.getContextualType(node);
  return checker.getContextualType(outer.parent)?.getNonNullableType().getNumberIndexType();
}

function faultOf(node) {
  if (ts.isTemplateSpan(node) && !ts.isTaggedTemplateExpression(node.parent.parent) && isProse(node.expression))
    return "a phrase in a plain template; use say`…` or english()";
  if (ts.isBinaryExpression(node)) {
    const { left, right, operatorToken } = node;
    if (SUMS.includes(operatorToken.kind) && (isProse(left) || isProse(right))) return "a phrase added to a string";
    if (COMPARISONS.includes(operatorToken.kind) && isProse(left) && isProse(right))
      return "phrases compared as objects";
  }
  if (ts.isPropertyAccessExpression(node) && STRING_METHODS.includes(node.name.text) && holdsProse(node.expression))
    return `${node.name.text}() on a list of phrases`;
  if (ts.isNewExpression(node) && node.expression.getText() === "Set" && node.arguments?.some(holdsProse))
    return "a set of phrases, which keeps equal ones apart";
  // Words beside a space: an id or a name alone needs no translation.
  const isWordy = /\b[a-z]{2,} | [a-z]{2,}\b/.test(fixedTextOf(node) ?? "");
  if (isWordy && mayBePhrase(expectedTypeOf(node)) && !isForEnglishOnly(node))
    return "a sentence that cannot be translated; use say`…`";
}

/** The terminal and agents' doors are in English only. */
function isForEnglishOnly(node) {
  const isEnglishCall = (each) => ts.isCallExpression(each) && /^(english|listOf)$/.test(each.expression.getText());
  return /src\/(cli|mcp|middleware)\//.test(node.getSourceFile().fileName) || ts.findAncestor(node, isEnglishCall);
}

for (const name of program.getRootFileNames()) {
  const [path, file] = [relative(".", name), program.getSourceFile(name)];
  (function visit(node) {
    const fault = node.parent && faultOf(node);
    if (fault) {
      console.error(`${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${fault}`);
      process.exitCode = 1;
    }
    node.forEachChild(visit);
  })(file);
}
