/** Secrets that are known by where they go: a header, an option, a secret store, a form. @module */
import {
  after,
  ARGUMENT,
  commandBefore,
  credential,
  type Find,
  onlyIf,
  QUOTE,
  quotedOr,
  raw,
  SAME_COMMAND,
  type SecretRule,
} from "./rule.ts";
import { isSecretVariable, mentionsSecret } from "./names.ts";
import { isUnlikeAWord } from "./values.ts";

const unlikeAWord = ({ value }: Find): boolean => isUnlikeAWord(value);

/** An option that holds a password only for certain programs. */
function option(programs: string, flag: string, accept?: SecretRule["accept"]): SecretRule {
  return credential(raw`\b(?:${programs})\b${SAME_COMMAND}\s(?:${flag})${QUOTE}`, ARGUMENT, accept);
}

const HEADERS = onlyIf(/authorization|bearer |cookie| -b /i, [
  after(
    "bearer-token",
    raw`authorization${QUOTE}[:=] ?${QUOTE}(?:(?:bearer|basic|token|apikey|bot) |(?=[\w.~+/=-]{16}))`,
    raw`[\w.~+/=-]{4,}`,
    "gi",
  ),
  {
    ...after("bearer-token", "bearer ", raw`[\w.~+/=-]{8,}`, "gi"),
    accept: ({ value }) => isUnlikeAWord(value) || value.length >= 20,
  },
  after(
    "cookie",
    raw`cookie${QUOTE}: ?${QUOTE}|--cookie[ =]${QUOTE}|curl\b${SAME_COMMAND} -b ${QUOTE}`,
    raw`[\w.-]{1,80}=[^\s"';\\]+(?:; ?[\w.-]{1,80}=[^\s"';\\]*){0,60}`,
    "gi",
  ),
]);

const OPTIONS = [
  ...onlyIf(/\s-[pPawkN]/, [
    option(
      raw`mysql\w{0,8}|mariadb[\w-]{0,8}|7za?|unrar`,
      "-p",
      ({ value }) => !/^\d+:\d+$/.test(value),
    ),
    option(
      raw`mongo(?:sh|dump|restore|export|import|stat|top|files)?(?= )|twine upload|` +
        "(?:docker|podman|registry|az|oc|cf) login|security [a-z]{1,10}-keychain",
      "-p ?",
      ({ value }) => !/^\d+:\d+$/.test(value),
    ),
    credential(raw`sshpass -p ?${QUOTE}`, ARGUMENT),
    option("nuget push", "-k "),
    option("redis-cli|valkey-cli", "-a "),
    option("sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|security import", "-P ?"),
    option("ldap(?:search|add|modify|delete)|security add-[a-z]{1,10}-password", "-w ?"),
    option("ssh-keygen", "-[NP] "),
  ]),
  ...onlyIf(/curl|wget|https? |xh |smbclient/, [
    credential(
      raw`\b(?:curl|wget|https?|xh|smbclient)\s${SAME_COMMAND}(?<=\s)(?:-[a-zA-Z]{0,5}[uUa][ =]?|--(?:proxy-)?user[ =]|--auth[ =])${QUOTE}[^\s:%"']{0,100}[:%](?!\/\/)`,
      raw`[^\s"']+`,
    ),
  ]),
  ...onlyIf(
    /login|pass(?!ed|es|ing)|sqlplus|pdp |identified|token|secret|apikey|SecureString|_string/i,
    [
      credential(
        raw`\b(?:(?:cargo|vault) login|add-authtoken|encrypt_string) ${QUOTE}`,
        ARGUMENT,
        unlikeAWord,
      ),
      credential(
        raw`(?:sqlplus|expdp|impdp) (?:-\w )?\w{1,40}\/|-pass(?:in|out|word)? pass:`,
        raw`[^\s@"']+`,
      ),
      credential(raw`htpasswd -\w{0,4}b\w{0,4} (?:\S{1,200} ){2}${QUOTE}`, ARGUMENT),
      credential(
        raw`ConvertTo-SecureString (?:-\w{1,12} ){0,3}${QUOTE}`,
        ARGUMENT,
        undefined,
        "gi",
      ),
      credential(raw`(?:identified by|password) '`, raw`[^'\s]{1,200}(?=')`, undefined, "gi"),
      credential(
        raw`login \S{1,100}\s{1,20}password |<(?:password|secret|token|apikey)>`,
        raw`[^\s<"']{4,}(?=\n|$|<\/|["'](?![,:]))`,
        ({ before, lead }) =>
          !(lead.startsWith("<") && /["'=\s]$/.test(before) && /[A-Z]{4}/.test(lead)),
        "gi",
      ),
    ],
  ),
];

/** A command whose own words say that it stores a secret, as `gh secret set` does. */
const STORE =
  raw`secrets?(?:manager)?(?:[ :]versions)?[ :](?:set|put|add|create|update|import|bulk)|` +
  "(?:Set|New)-\\w{0,12}Secret|(?:vault|bao) (?:kv (?:put|patch)|write)";
/** A store of settings, of which only some are secrets. */
const SETTINGS = "(?:env|variables?|vars|config)[ :](?:add|set|create|update)|put-parameter";
const READS_SECRET = new RegExp(
  raw`${STORE}|(?:password|passphrase|token|secret|key)-(?:stdin|fd)|--with-(?:token|api-key)|` +
    raw`sudo (?:-\w )?-\w?S|\b(?:ch)?passwd\b|\b(?:go)?pass insert|secret-tool store|keyring set|` +
    raw`create secret|op item create|systemd-creds|kubeseal .*--raw|encrypt_string|ConvertTo-SecureString|\b(?:login|signin|kinit|cryptsetup)(?: |$)`,
);
const SETS_SETTING = new RegExp(SETTINGS);
const SEARCHES = /^\s*(?:grep|rg|sed|awk|jq|tee|cat|git|mail)\b/;

/** Has capitals, small letters and digits, which a region, a version or an address has not. */
function isMixed(value: string): boolean {
  return [/[a-z]/, /[A-Z]/, /\d/, /^[^\s/]{8,}$/].every((kind) => kind.test(value));
}

/** A store of settings counts when the setting's name, or else the `value`, looks secret. */
function takesSecret(command: string, value = ""): boolean {
  if (SEARCHES.test(command)) return false;
  if (READS_SECRET.test(command)) return true;
  if (!SETS_SETTING.test(command)) return false;
  return isMixed(value) ||
    command.split(/[\s="']+/).some((word) =>
      /^(?:--(?:secret|sensitive|masked)|SecureString)$/.test(word) || isSecretVariable(word)
    );
}

/** Whether the text goes on with a pipeline that ends up in something that takes a secret. */
function isPipedToStore({ value, after }: Find): boolean {
  if (/^[yn]$|^\w+=\$\S+$/i.test(value)) return false;
  const pipeline = after.replace(/\\\n|(?<=\|) *\n/g, " ").split(/[\n;]|&&|\|\|/)[0];
  return pipeline.split("|", 4).slice(1).some((command) => takesSecret(command, value));
}

const PIPE_FOLLOWS = raw`(?=${QUOTE}(?:\s|\\\n){0,12}\|(?!\|))`;
const WORD = raw`(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s"'|;&<>-][^\s|;&]{0,200})`;
const FLAGS = raw`(?: --?[\w-]{1,30}(?:=\S{1,100})?){0,4}`;

const STORES = onlyIf(
  /secret|pass(?!ed|es|ing)|token|key|(?:env|var\w*|config)[ :][ascu]|param|sudo|login|signin|kinit|vault|bao|crypt|creds|op item/i,
  [
    credential(
      raw`\b(?:echo(?: -[neE]{1,2}){0,2}|printf(?: --)?(?: ["']?%[sb](?:\\{1,2}n)?["']?)?|Write-Output|yes) {1,4}${QUOTE}`,
      raw`(?:${ARGUMENT})${PIPE_FOLLOWS}`,
      isPipedToStore,
    ),
    // PowerShell pipes a bare string.
    credential(raw`(?<=^|[\n;] {0,8})["']`, raw`[^"'\n]{1,400}${PIPE_FOLLOWS}`, isPipedToStore),
    credential(
      raw`(?:<<< ?|[<$]\((?:echo(?: -n)?|printf(?: '?%s'?)?) )${QUOTE}`,
      raw`(?:${ARGUMENT})(?<![^(]\))`,
      (find) => takesSecret(commandBefore(find), find.value),
    ),
    credential(
      raw`(?<!<)<<-? ?["']?[A-Z_]{1,20}["']?[^\n]{0,240}\n`,
      raw`[^]{1,2000}?(?=\n\s{0,8}[A-Z_]{1,20}(?:\n|$))`,
      ({ before, lead }) =>
        (before.split(/[\n;&]/).at(-1) + lead.trimEnd()).split("|")
          .some((command, index, all) =>
            takesSecret(command) && (index > 0 || all.length === 1) &&
            !/-m |--body|--title/.test(command)
          ),
    ),
    credential(
      raw`\b(?:${STORE}|${SETTINGS}|(?:create|update|put)-secret)${SAME_COMMAND}\s(?:-b|-v|--body|--value|--secret-string|--plain)(?:[ =]|(?=["']))${QUOTE}`,
      ARGUMENT,
      ({ lead, value, after }) =>
        !value.startsWith("file://") &&
        (/-secret|--secret-string/.test(lead) || takesSecret(lead + after.split(/[\n;|&]/)[0])),
    ),
    // Each `NAME=value`: the store is looked for behind it, since one command may set several.
    credential(
      raw`(?:\s|--from-literal[ =])["']?\w[\w.-]{0,60}=${QUOTE}`,
      quotedOr(raw`[^\s"'\x60;|&\\@-][^\s"'\x60;|]*`),
      ({ before, lead }) => {
        const command = before.replaceAll("\\\n", " ").split(/[\n;|&\x60]/).at(-1)!;
        if (lead.startsWith("--from-literal")) return /create secret/.test(command);
        return /secrets[ :]set |(?:vault|bao) kv (?:put|patch) /.test(command);
      },
    ),
    credential(
      raw`\b(?:secrets?[ :]set|${SETTINGS})${FLAGS} (?![^\s=]{1,80}=)${WORD} ${QUOTE}`,
      ARGUMENT,
      ({ lead, value, after }) =>
        // After `env add NAME` comes the environment, and in a sentence the next word.
        !/[ :]add |^\d?>/.test(lead + " ") && !/^\d?>/.test(value) &&
        (/["']$/.test(lead) || isUnlikeAWord(value)) &&
        takesSecret(lead + after.split(/[\n;|&]/)[0]),
    ),
  ],
);

const FILL = "fill|type|send_?[kK]eys|setValue|pressSequentially|typeText";

/** What a browser is told to type, where the field is named before it on the same line. */
const FORMS = onlyIf(/fill|type[ (T]|[kK]eys\(|[vV]alue|pressSeq/, [
  credential(
    raw`\.(?:${FILL})\((?:\\?["'][^\n,]{1,120}["'], ?)?\\?["']|\)\.value ?= ?\\?["']|, with: ["']`,
    raw`(?:${quotedOr("$^")})(?=\\?["'](?!, ?\\?["']))`,
    ({ before, lead }) => mentionsSecret(before.split(/[\n;]|\\n|await /).at(-1)! + lead),
  ),
  credential(
    raw`(?:browser|playwright)[\w-]{0,12} ${SAME_COMMAND}\b(?:fill|type) (?:${WORD} )?${QUOTE}`,
    raw`(?:${ARGUMENT})(?=${QUOTE} *(?:$|[\n;&|]|2>|--))`,
    ({ lead }) => mentionsSecret(lead),
  ),
]);

export const COMMAND_RULES: readonly SecretRule[] = [...HEADERS, ...OPTIONS, ...STORES, ...FORMS];
