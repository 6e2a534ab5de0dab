/**
 * What counts as a secret. Every pattern starts at a fixed word or at the start of a run, and what
 * it may give back is bounded, so that scrubbing stays linear on hostile text.
 *
 * @module
 */
import { isAssignedSecret, isUnlikeAWord, looksRandom, SECRET_NAME } from "./values.ts";

export interface SecretRule {
  kind: string;
  /** A quick test that most texts fail. */
  hint?: RegExp;
  /** Two groups that make up the whole match: what leads up to the secret, and the secret. */
  find: RegExp;
  /** `after` is the next few characters. */
  accept?(value: string, lead: string, after: string): boolean;
  /** Private, but no credential. */
  personal?: boolean;
}

const raw = String.raw;

/** The text inside the quote that was just opened, or else a bare word. */
const valueOr = (bare: string) =>
  raw`(?<=\\")[^"\\\n]+|(?<=")(?:[^"\\\n]|\\.){1,4096}|(?<=')[^'\n]+|(?<!["'])${bare}`;
const QUOTE = raw`(?:\\?["'])?`;
const ARGUMENT = valueOr(raw`[^\s"'\x60;|&\\-][^\s"'\x60;|]*`);
const SHELL_WORD = raw`[^\s"'\x60;&|\\]+`;
/** The rest of one shell command, which may go on over escaped line ends. */
const SAME_COMMAND = raw`(?:[^\n|;&]|(?<=\\)\n){0,240}?`;

function token(kind: string, prefix: string, rest: string): SecretRule {
  const find = new RegExp(
    raw`(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2}))()((?:${prefix})${rest})`,
    "g",
  );
  return { kind, hint: new RegExp(prefix), find };
}

function after(kind: string, lead: string, value: string, flags = "g"): SecretRule {
  return { kind, find: new RegExp(`(${lead})(${value})`, flags) };
}

/** An option that holds a password only for certain programs. */
function option(programs: string, flag: string): SecretRule {
  return after("credential", raw`\b(?:${programs})\b${SAME_COMMAND}\s${flag}${QUOTE}`, ARGUMENT);
}

const KEY_LINE = "[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";
const KEY_BODY = raw`(?:(?!-----)[^]){0,16384}-----END ${KEY_LINE}|` +
  raw`(?:(?:\s|\\[nr]){1,40}(?:[\w+/=]{16,}|[\w-]{1,20}: .*)){1,400}`;
const URL_USER = raw`:\/\/[^\s:/"']{0,100}:`;
const URL_PASSWORD = raw`[^\s/"'\x60]{1,1024}(?=@)|[^\s@"'\x60]{1,100}(?=@\w)`;
const isNoPort = (value: string) => !/^\d{1,5}[/?#,]/.test(value);
const PROSE =
  /^(?:flag|option|argument|value|and|or|is|to|for|the|with|in|on|from|was|when|if|as)\W?$|^[A-Z_]+$|^[[(<>]/;

export const SECRET_RULES: readonly SecretRule[] = [
  after("private-key", "", `-----BEGIN ${KEY_LINE}(?:${KEY_BODY})`),
  token("aws-access-key", "AKIA|ASIA|ABIA|ACCA", raw`[A-Z\d]{16}\b`),
  token("github-token", "gh[pousr]_|github_pat_", raw`[A-Za-z\d]{16}\w*`),
  token("slack-token", "xox[abeprs]-|xapp-", raw`[\w-]{10,}`),
  token("anthropic-key", "sk-ant-", raw`[\w-]{10,}`),
  token("openai-key", "sk-", raw`(?:(?:proj|svcacct|admin|or-v1)-[\w-]{16,}|[A-Za-z\d]{20}[\w-]*)`),
  token("google-key", raw`AIza|GOCSPX-|ya29\.`, raw`[\w-]{20,}`),
  token(
    "prefixed-token",
    "[sr]k_(?:live|test)_|gl(?:pat|rt|dt|ptt)-|pypi-AgE|AGE-SECRET-KEY-|hv[sb]\\.(?=[A-Z])|tskey-",
    raw`[\w-]{12,}`,
  ),
  token(
    "prefixed-token",
    "(?:hf|npm|whsec|do[opr]_v1|shp(?:at|ss|ca)|lin_api|gsk|sbp|ntn|nfp|dckr_pat|sntry[su]|r8)_|xai-|pplx-",
    raw`[A-Za-z\d]{20}[\w-]*`,
  ),
  token("prefixed-token", raw`SG\.`, raw`[\w-]{16,40}\.[\w-]{16,}`),
  after("jwt", "", raw`eyJ(?<![\w-]eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*`),
  after(
    "webhook",
    raw`hooks\.slack\.com\/(?:services|workflows)\/|discord(?:app)?\.com\/api\/webhooks\/`,
    raw`[\w/-]{16,}`,
  ),
  { ...after("basic-auth-url", `https?${URL_USER}`, URL_PASSWORD), accept: isNoPort },
  { ...after("connection-string", URL_USER, URL_PASSWORD), accept: isNoPort },
  after("basic-auth-url", raw`https?:\/\/`, raw`[\w-]{20,200}(?=@)`),
  after("connection-string", raw`\w:`, raw`[^\s:@]{1,100}(?=@(?:tcp|unix)\()`),
  after(
    "bearer-token",
    raw`authorization${QUOTE}[:=] ?${QUOTE}(?:(?:bearer|basic|token|apikey|bot) |(?=[\w.~+/=-]{16}))`,
    raw`[\w.~+/=-]{4,}`,
    "gi",
  ),
  {
    ...after("bearer-token", "bearer ", raw`[\w.~+/=-]{8,}`, "gi"),
    accept: (value) => isUnlikeAWord(value) || value.length >= 20,
  },
  after(
    "cookie",
    raw`cookie${QUOTE}: ?${QUOTE}|--cookie[ =]${QUOTE}|curl\b${SAME_COMMAND} -b ${QUOTE}`,
    raw`[\w.-]{1,80}=[^\s"';\\]+(?:; ?[\w.-]{1,80}=[^\s"';\\]*){0,60}`,
    "gi",
  ),
  {
    ...option(raw`mysql\w{0,8}|mariadb[\w-]{0,8}|7za?|unrar`, "-p"),
    accept: (value) => !/^\d+:\d+$/.test(value),
  },
  option("mongo\\w{0,8}|(?:docker|podman|registry|az|oc|cf) login", "-p ?"),
  after("credential", raw`sshpass -p ?${QUOTE}`, ARGUMENT),
  option(raw`twine upload|security [a-z]{1,10}-keychain`, "-p ?"),
  option("nuget push", "-k "),
  option("kubectl create secret", raw`--from-literal[ =]["']?[\w.-]{1,60}=`),
  {
    ...after("credential", raw`\b(?:cargo|vault) login ${QUOTE}`, ARGUMENT),
    accept: isUnlikeAWord,
  },
  {
    ...after(
      "credential",
      raw`(?:passwort|kennwort|contraseña|senha|mot de passe|пароль|パスワード|密码|密碼|비밀번호)(?: (?:ist|lautet|es|est|é))? ?[:：は是는]? ?["'\x60]?`,
      raw`[\w!@#$%^*+-]{6,}(?![\w/(]|\.\w)`,
      "gi",
    ),
    accept: isUnlikeAWord,
  },
  option("redis-cli|valkey-cli", "-a "),
  option("sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub", "-P ?"),
  option("ldap(?:search|add|modify|delete)", "-w ?"),
  // In a shell variable, a password may hold signs that end a value in code or in a URL.
  {
    ...after(
      "credential",
      raw`(?:PASSWORD|PASSWD|SECRET|_PASS|_PWD)=`,
      raw`${SHELL_WORD}(?:&(?!\w{1,40}=)${SHELL_WORD}){0,8}(?<![),])`,
    ),
    accept: (value) => !/^(?:process\.env|os\.|=)/.test(value),
  },
  option("gh secret set", "(?:-b|--body)[ =]"),
  after(
    "credential",
    raw`\b(?:curl|wget|https?|xh|smbclient)\s${SAME_COMMAND}(?<=\s)(?:-[a-zA-Z]{0,5}[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])${QUOTE}[^\s:%"']{0,100}[:%](?!\/\/)`,
    raw`[^\s"']+`,
  ),
  after(
    "credential",
    raw`(?:sqlplus|expdp|impdp) (?:-\w )?\w{1,40}\/|-pass(?:in|out|word)? pass:`,
    raw`[^\s@"']+`,
  ),
  after("credential", raw`htpasswd -\w{0,4}b\w{0,4} (?:\S{1,200} ){2}${QUOTE}`, ARGUMENT),
  after(
    "credential",
    raw`echo (?:-n )?${QUOTE}`,
    raw`[^\s"'|]{1,200}(?=["']? ?\|[^\n|]{0,160}(?:--password-stdin|--with-token|sudo -S))`,
  ),
  after("credential", raw`(?:identified by|password) '`, raw`[^'\s]{1,200}(?=')`, "gi"),
  after(
    "credential",
    raw`login \S{1,100}\s{1,20}password |<(?:password|secret|token|apikey)>`,
    raw`[^\s<]{4,}(?=\n|$|<\/|["'])`,
    "gi",
  ),
  {
    ...after(
      "credential",
      raw`(?:\s--?(?:[a-z]{1,20}-?){0,1}(?:[a-z]{1,20}-)?(?:password|passphrase|pass|token|secret|api-?key|secret-key|access-key)|\bset \S{0,100}${SECRET_NAME}) {1,4}${QUOTE}`,
      ARGUMENT,
      "gi",
    ),
    hint: /pass|token|secret|key/i,
    accept: (value, lead) => !PROSE.test(value) && !/--no-|bypass/.test(lead),
  },
  {
    ...after(
      "credential",
      raw`(?:${SECRET_NAME}|(?<=[;?&])(?:pwd|pass|sig|signature|key|auth)(?==))(?<!(?:page|next)_?token)${QUOTE}\]?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}${QUOTE}`,
      valueOr(raw`[^\s"'\x60,;&|()[\]{}<>\\]+(?:[,&(][\w!@#$%^*+-]{1,40}(?=\s|$))?`),
      "gi",
    ),
    accept: isAssignedSecret,
  },
  {
    ...after(
      "credential",
      raw`(?:_KEY|PASS|_SALT|_DSN|"auth")(?:=|": ?|: )${QUOTE}`,
      raw`[\w+/=!@#%^*.-]{6,}`,
    ),
    accept: (value, lead) =>
      lead.startsWith("PASS=") || (!lead.startsWith("PASS") && isUnlikeAWord(value)),
  },
  {
    ...after(
      "credential",
      raw`(?:password|passphrase|api key|token|secret) (?:is:? |was |to )?["'\x60]?`,
      raw`[\w!@#$%^*+-]{6,}(?![\w/(]|\.\w)`,
      "gi",
    ),
    accept: (value, lead) =>
      isUnlikeAWord(value) &&
      (/^pass/i.test(lead) || (value.length >= 16 && !/^toolu_/.test(value))),
  },
  {
    ...after("high-entropy", "", raw`(?<![\w+/-])(?<!h1:)[\w+/-]{40,}={0,2}`),
    accept: looksRandom,
  },
  {
    ...after(
      "email",
      "",
      raw`(?<![\w.%+-]|:\/\/|ssh )[\w.%+-]{1,64}@(?:[A-Za-z\d-]{1,63}\.){1,6}[A-Za-z]{2,12}(?![\w-]|:[\w~/]|\.\w)`,
    ),
    hint: /@/,
    accept: (value) =>
      !/^(?:git|no-?reply)@|@\dx\.|@v?\d+\.\d|\.(?:service|json|js|ts)$/.test(value),
    personal: true,
  },
  {
    ...after(
      "internal-host",
      "",
      raw`(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,6}(?:internal|corp|intranet|lan|cluster\.local)(?:\.[a-z\d-]{1,63}\.(?:com|net|org|io))?(?![\w(-]|\.\w)`,
    ),
    hint: /\.(?:internal|corp|intranet|lan|cluster\.local)\b/,
    accept: (value) => !/^(?:host\.docker|this|self|com|org|java|jdk)\./.test(value),
    personal: true,
  },
];
