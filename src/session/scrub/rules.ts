/** What counts as a secret: every rule in the order of use, the most specific first. @module */
import { COMMAND_RULES } from "./command_rules.ts";
import { NAMED_RULES } from "./named_rules.ts";
import { after, commandBefore, type Find, raw, type SecretRule } from "./rule.ts";
import { TOKEN_RULES } from "./token_rules.ts";
import { looksRandom, SHARED_ACCOUNT } from "./values.ts";

const LETTER = raw`\w\u00c0-\u024f\u0400-\u04ff`;
const SSH_OPTION =
  raw`-[BbcDEeFIiJLlmOoPpRSWw] ?(?:"[^"]*"|'[^']*'|[^\s"'])+|--[\w-]+(?:=(?:"[^"]*"|\S+)| [^\s"'@-][^\s@]*)?|-\w+|\$\S+|"\$\S+"`;
/** The command so far, when its next word is the host to log in to. */
const HOST_IS_NEXT = new RegExp(
  raw`\b(?:(?:auto)?ssh|sftp|mosh|ssh-copy-id)(?: +(?:${SSH_OPTION})){0,12} +["']?$|` +
    raw`(?: -J ?|\bansible.* -i ["']?|ProxyJump[= ])(?:\S+,)?$|(?:host|server|remote|target|ssh|vm|bastion)["']?[= ]["']?$`,
  "i",
);
const NO_MAILBOX =
  /^(?:git|no-?reply)@|@\dx\.|@v?\d+\.\d|\.(?:service|timer|socket|json|js|ts|gserviceaccount\.com|amazonaws\.com)$/;

/** `name@host` is also how a login on a server is written, and a skill needs that whole. */
function isMailAddress(find: Find): boolean {
  const { value, after } = find;
  if (NO_MAILBOX.test(value) || SHARED_ACCOUNT.test(value.split("@")[0])) return false;
  const command = commandBefore(find).slice(-300);
  if (/\b(?:scp|rsync|sshfs)\b/.test(command) && after.startsWith(":")) return false;
  return !HOST_IS_NEXT.test(command) && !/^(?:: Permission denied \(|'s password)/.test(after);
}

export const SECRET_RULES: readonly SecretRule[] = [
  ...TOKEN_RULES,
  ...COMMAND_RULES,
  ...NAMED_RULES,
  {
    ...after("high-entropy", "", raw`(?<![\w+/-])(?<!h1:)[\w+/-]{40,}={0,2}`),
    accept: ({ value }) => looksRandom(value),
  },
  {
    ...after(
      "email",
      "",
      raw`(?<![${LETTER}.%+-]|:\/\/)[${LETTER}.%+-]{1,64}@(?:[A-Za-z\d-]{1,63}\.){1,6}[A-Za-z]{2,12}(?![\w-]|:[\w~/]|\.\w)`,
    ),
    hint: /@/,
    accept: isMailAddress,
    personal: true,
  },
  {
    ...after(
      "internal-host",
      "",
      raw`(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,6}(?:internal|corp|intranet|lan|cluster\.local)(?:\.[a-z\d-]{1,63}\.(?:com|net|org|io))?(?![\w(-]|\.\w)`,
    ),
    hint: /\.(?:internal|corp|intranet|lan|cluster\.local)\b/,
    accept: ({ value }) =>
      !/^(?:(?:host|gateway)\.(?:docker|containers)|metadata\.google|this|self|com|org|java|jdk)\./
        .test(value),
    personal: true,
  },
];
