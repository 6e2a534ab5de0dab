/**
 * Works out which tools a script of Codex's code mode calls, and what it prints of each result.
 * Nothing is run: the syntax tree is followed through constants, lists and loops over them, and
 * whatever else a value depends on is unknown.
 *
 * @module
 */
import { type AnyNode, type CallExpression, type Function as FunctionNode, parse } from "acorn";
import {
  applyMethod,
  Closure,
  combine,
  isKnown,
  memberOf,
  resultOf,
  textOfValue,
  UNKNOWN,
} from "./values.ts";

export interface ScriptCall {
  tool: string;
  input: unknown;
  /** It is under a condition, or in a loop, that depends on something unknown. */
  doubtful: boolean;
  /** How often the script had waited before it. Calls that run side by side have the same count. */
  waits: number;
}

export interface Outline {
  calls: ScriptCall[];
  /** What each `text(…)` prints, with holes for the parts of results. */
  prints: string[];
}

/** The variables of a block, whose prototype holds those of the block around it. */
type Scope = Record<string, unknown>;

/** Stands for the script's `tools`, whose every member is a tool. */
const TOOLS = {};

const MOST_NODES = 100_000;
const MOST_ROUNDS = 200;
const OPTIONS = {
  ecmaVersion: "latest",
  sourceType: "module",
  allowReturnOutsideFunction: true,
} as const;

class Walk implements Outline {
  readonly calls: ScriptCall[] = [];
  readonly prints: string[] = [];
  #nodes = 0;
  #waits = 0;
  #doubtful = false;
  /** A `return`, `break` or `throw` may have skipped what follows. */
  #mayHaveLeft = false;
  /** Set once the function being followed has returned. */
  #returned?: { value: unknown };

  valueOf(node: AnyNode | null | undefined, scope: Scope): unknown {
    if (!node || this.#returned) return undefined;
    if (++this.#nodes > MOST_NODES) throw new RangeError("the script is too long");
    const of = (part?: AnyNode | null) => this.valueOf(part, scope);
    switch (node.type) {
      case "Literal":
        return node.regex ? UNKNOWN : node.value;
      case "Identifier":
        return node.name in scope ? scope[node.name] : UNKNOWN;
      case "TemplateLiteral":
        return this.#template(node, "cooked", scope);
      case "TaggedTemplateExpression":
        return nameOf(node.tag) === "String.raw"
          ? this.#template(node.quasi, "raw", scope)
          : UNKNOWN;
      case "ArrayExpression":
        return this.#list(node.elements, scope);
      case "ObjectExpression":
        return Object.fromEntries(
          node.properties.flatMap((property) =>
            property.type === "Property"
              ? [[this.#key(property.key, property.computed, scope), of(property.value)]]
              : entriesOf(of(property.argument))
          ),
        );
      case "MemberExpression":
        return this.#member(of(node.object), this.#key(node.property, node.computed, scope));
      case "CallExpression":
        return this.#call(node, scope);
      case "NewExpression":
        return this.#handOver(this.#list(node.arguments, scope));
      case "AwaitExpression": {
        const value = of(node.argument);
        this.#waits++;
        return value;
      }
      case "ChainExpression":
        return of(node.expression);
      case "BinaryExpression":
        return combine(node.operator, of(node.left), of(node.right));
      case "LogicalExpression": {
        const left = of(node.left);
        if (!isKnown(left)) {
          const right = this.#perhaps(() => of(node.right));
          // As in `result.output ?? ""`.
          return node.operator !== "&&" && !right ? left : UNKNOWN;
        }
        const goesOn = { "&&": !!left, "||": !left, "??": left === null || left === undefined };
        return goesOn[node.operator] ? of(node.right) : left;
      }
      case "IfStatement":
      case "ConditionalExpression": {
        const test = of(node.test);
        if (isKnown(test)) return of(test ? node.consequent : node.alternate);
        this.#perhaps(() => [of(node.consequent), of(node.alternate)]);
        return UNKNOWN;
      }
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return new Closure((args) => this.#enter(node, args, scope));
      case "FunctionDeclaration":
        return scope[node.id?.name ?? ""] = new Closure((args) => this.#enter(node, args, scope));
      case "VariableDeclarator":
        return this.#bind(node.id, of(node.init), scope);
      case "AssignmentExpression": {
        const value = of(node.right);
        const operator = node.operator.slice(0, -1);
        return this.#assign(
          node.left,
          operator ? combine(operator, of(node.left), value) : value,
          scope,
        );
      }
      case "UpdateExpression": {
        const before = of(node.argument);
        const after = this.#assign(node.argument, combine(node.operator[0], before, 1), scope);
        return node.prefix ? after : before;
      }
      case "ReturnStatement": {
        const value = of(node.argument);
        if (this.#doubtful) this.#mayHaveLeft = true;
        else this.#returned = { value };
        return;
      }
      case "BreakStatement":
      case "ContinueStatement":
      case "ThrowStatement":
        this.#mayHaveLeft = true;
        return;
      case "Program":
      case "BlockStatement": {
        const inner = Object.create(scope);
        const hoisted = node.body.filter(({ type }) => type === "FunctionDeclaration");
        for (const statement of [...hoisted, ...node.body]) this.valueOf(statement, inner);
        return;
      }
      case "ForOfStatement":
        return this.#each(of(node.right), (item) => {
          const inner = Object.create(scope);
          const { left } = node;
          this.#bind(
            left.type === "VariableDeclaration" ? left.declarations[0].id : left,
            item,
            inner,
          );
          this.valueOf(node.body, inner);
        });
      case "ForStatement":
        return this.#loop(node, Object.create(scope));
      case "WhileStatement":
      case "ForInStatement":
      case "SwitchCase":
      case "CatchClause":
        return this.#perhaps(() => this.#parts(node, scope));
      default:
        return this.#parts(node, scope);
    }
  }

  #parts(node: AnyNode, scope: Scope): unknown {
    for (const part of Object.values(node).flat()) if (part?.type) this.valueOf(part, scope);
    return UNKNOWN;
  }

  #perhaps<T>(follow: () => T): T {
    const before = this.#doubtful;
    this.#doubtful = true;
    const value = follow();
    this.#doubtful = before;
    return value;
  }

  #template(node: AnyNode & { type: "TemplateLiteral" }, form: "raw" | "cooked", scope: Scope) {
    const values = this.#list(node.expressions, scope).map(textOfValue);
    return node.quasis.reduce<unknown>(
      (text, { value }, index) => combine("+", text, `${value[form]}${values[index] ?? ""}`),
      "",
    );
  }

  #list(nodes: readonly (AnyNode | null)[], scope: Scope): unknown[] {
    const list = nodes.flatMap((node) =>
      node?.type === "SpreadElement"
        ? this.valueOf(node.argument, scope)
        : [this.valueOf(node, scope)]
    );
    this.#nodes += list.length;
    return list;
  }

  #key(node: AnyNode, computed: boolean, scope: Scope): string {
    return node.type === "Identifier" && !computed
      ? node.name
      : textOfValue(this.valueOf(node, scope));
  }

  #bind(target: AnyNode | null, value: unknown, scope: Scope): void {
    if (target?.type === "Identifier") scope[target.name] = value;
    else if (target?.type === "RestElement") this.#bind(target.argument, UNKNOWN, scope);
    else if (target?.type === "AssignmentPattern") {
      this.#bind(target.left, value ?? this.valueOf(target.right, scope), scope);
    } else if (target?.type === "ArrayPattern") {
      target.elements.forEach((part, index) =>
        this.#bind(part, memberOf(value, `${index}`), scope)
      );
    } else if (target?.type === "ObjectPattern") {
      for (const part of target.properties) {
        if (part.type !== "Property") this.#bind(part, UNKNOWN, scope);
        else {this.#bind(
            part.value,
            this.#member(value, this.#key(part.key, part.computed, scope)),
            scope,
          );}
      }
    }
  }

  /** Changing a part of a list or an object makes the whole of it unknown. */
  #assign(target: AnyNode, value: unknown, scope: Scope): unknown {
    if (target.type === "MemberExpression") return this.#assign(target.object, UNKNOWN, scope);
    if (target.type !== "Identifier") return this.#bind(target, value, scope);
    let owner = scope;
    while (target.name in owner && !Object.hasOwn(owner, target.name)) {
      owner = Object.getPrototypeOf(owner);
    }
    return owner[target.name] = this.#doubtful ? UNKNOWN : value;
  }

  #each(list: unknown, visit: (item: unknown, index: unknown) => unknown): unknown {
    if (Array.isArray(list)) return list.map(visit);
    this.#perhaps(() => visit(UNKNOWN, UNKNOWN));
    return UNKNOWN;
  }

  #loop({ init, test, update, body }: AnyNode & { type: "ForStatement" }, scope: Scope): void {
    this.valueOf(init, scope);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const goesOn = test ? this.valueOf(test, scope) : UNKNOWN;
      if (!isKnown(goesOn)) return void this.#perhaps(() => this.valueOf(body, scope));
      // A loop that waits for something leaves early, at a round that is unknown.
      if (!goesOn || (round > 0 && this.#mayHaveLeft)) return;
      this.valueOf(body, scope);
      this.valueOf(update, scope);
    }
  }

  #enter({ params, body }: FunctionNode, args: unknown[], scope: Scope): unknown {
    if (this.#returned) return UNKNOWN;
    const inner = Object.create(scope);
    params.forEach((param, index) => this.#bind(param, args[index], inner));
    const value = this.valueOf(body, inner);
    const returned = this.#takeReturned();
    return returned ? returned.value : body.type === "BlockStatement" ? UNKNOWN : value;
  }

  #takeReturned(): { value: unknown } | undefined {
    const returned = this.#returned;
    this.#returned = undefined;
    return returned;
  }

  #call({ callee, arguments: nodes }: CallExpression, scope: Scope): unknown {
    const isMethod = callee.type === "MemberExpression";
    const target = this.valueOf(isMethod ? callee.object : callee, scope);
    const method = isMethod ? this.#key(callee.property, callee.computed, scope) : "";
    const args = this.#list(nodes, scope);
    const [first] = args;
    const called = isMethod ? this.#member(target, method) : target;
    if (called instanceof Closure) return called.call(args);
    if (first instanceof Closure && method === "then") return first.call([target]);
    if (first instanceof Closure && Array.isArray(target) && method !== "reduce") {
      const waits = this.#waits;
      const each = target.map((item, index) => {
        this.#waits = waits;
        return first.call([item, index]);
      });
      this.#waits = waits;
      return method === "map" ? each : UNKNOWN;
    }
    this.#handOver(args);
    return method === "catch" ? target : applyMethod(nameOf(callee), target, method, args);
  }

  /** A function given to something that is not followed may be called with anything. */
  #handOver(args: unknown[]): unknown {
    for (const arg of args) {
      if (arg instanceof Closure) this.#perhaps(() => arg.call([UNKNOWN, UNKNOWN]));
    }
    return UNKNOWN;
  }

  #member(value: unknown, key: string): unknown {
    if (value !== TOOLS) return memberOf(value, key);
    return new Closure(([input]) => {
      const doubtful = this.#doubtful || this.#mayHaveLeft;
      return resultOf(this.calls.push({ tool: key, input, doubtful, waits: this.#waits }) - 1);
    });
  }

  /** The script's own `text`, which also goes by itself, as in `results.forEach(text)`. */
  readonly print = new Closure(([value]) => {
    if (!this.#doubtful) this.prints.push(textOfValue(value));
  });
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value ? Object.entries(value) : [];
}

/** As in `text` or `JSON.stringify`; empty for anything longer. */
function nameOf(node: AnyNode): string {
  if (node.type === "Identifier") return node.name;
  return node.type === "MemberExpression" ? `${nameOf(node.object)}.${nameOf(node.property)}` : "";
}

/** `null` when the script is not JavaScript, or is too long, too deep or circular. */
export function outlineOf(source: string): Outline | null {
  const walk = new Walk();
  try {
    const globals = Object.assign(Object.create(null), {
      tools: TOOLS,
      text: walk.print,
      undefined,
    });
    walk.valueOf(parse(source, OPTIONS) as AnyNode, globals);
    return { calls: walk.calls, prints: walk.prints };
  } catch {
    return null;
  }
}
