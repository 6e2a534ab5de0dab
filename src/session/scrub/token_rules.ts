/** Secrets that show what they are: keys with a known prefix or shape, and logins in URLs. @module */
import { after, type Find, onlyIf, raw, type SecretRule } from "./rule.ts";
import { hasRandomPart } from "./values.ts";

const WORD_START = raw`(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2}))`;

function token(kind: string, shape: string): SecretRule {
  return { kind, find: new RegExp(`${WORD_START}()(${shape})`, "g") };
}

/** No word or name starts like these, so whatever follows is the key. */
const SURE_PREFIXES = [
  "[sr]k_(?:live|test|prod)_|sb_secret_|pypi-Ag[EA]|AGE-SECRET-KEY-|hv[sbr]\\.(?=[A-Z])|tskey-",
  "gl(?:pat|rt|dt|ptt|cbt|ft|ffct|imt|oas|soat|agent)-|GR1348941|FLWSECK[_-]|PMAK-|x(?:key|smtp)sib-",
  "pscale_(?:tkn|pw|oauth)_|dp\\.(?:pt|st|sa|ct|scim)\\.|sq0(?:atp|csp)-|lsv2_(?:pt|sk)_|NRAK-|ATATT3",
].join("|");

/** These also start names in code, as in `npm_config_cache`, so a random part must follow. */
const LIKELY_PREFIXES = [
  "(?:hf|npm|whsec|do[opr]_v1|shp(?:at|ss|ca|pa)|lin_api|gsk|sbp|ntn|nfp|sntry[su]|r8|sk|pcsk)_",
  "(?:gl(?:sa|c)|figd|vc[pikar]|napi|rnd|rpa|phx|cf(?:ut|at|k)|rubygems|rdme|fm[12]|fo1|bkua|pnu)_",
  "(?:api_org|sgp|jina|ops(?=_eyJ)|CCIPAT|wandb_v1|tr_(?:dev|prod)|xau|e2b)_",
  "(?:xai|pplx|tvly|nvapi|csk|pul|p8e|ico|fio-u|s-s4t2(?:ud|af)|sk-(?:lf|admin))-",
].join("|");

/** Many issuers say in the prefix what the key is, as in `acme_secret_…` or `acme_live_…`. */
const TELLING_PREFIX =
  raw`(?<![/.\w-])(?!pk_|cs_|price_)(?:[a-z\d]{2,12}[_-](?:secret|sk|[ps]at|aat|token|key|api|live)|secret)[_-]`;

const SHAPES = [
  raw`SG\.[\w-]{16,40}\.[\w-]{16,}`,
  raw`re_[A-Za-z\d]{8}_[A-Za-z\d]{20,}`,
  raw`(?:dapi|SK|key-|fc-)[\da-fA-F]{32}(?:-\d)?(?![\w-])`,
  raw`[\da-f]{32}-us\d{1,2}\b`,
  raw`pat[A-Za-z\d]{14}\.[\da-f]{64}`,
  raw`pat-(?:na|eu)\d-[\da-f-]{36}`,
  raw`[ps]at\.[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20}`,
  raw`LTAI[A-Za-z\d]{12,20}\b`,
  raw`A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}`,
  raw`API-[A-Z\d]{26,}\b`,
  raw`v1\.0-[\da-f]{24}-[\da-f]{100,}`,
  raw`[A-Za-z\d]{14}\.atlasv1\.[\w=-]{40,}`,
  raw`[\w.~]{3}\dQ~[\w.~-]{30,40}`,
  raw`(?:(?<=\/)bot)?\d{8,10}:AA[\w-]{30,}`,
  raw`[MNO][\w-]{23,27}\.[\w-]{6}\.(?=[\w-]{0,30}\d)[\w-]{27,}`,
].join("|");

const KEY_LINE = "[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";
const KEY_BODY = raw`(?:(?!-----)[^]){0,16384}-----END ${KEY_LINE}|` +
  raw`(?:(?:\s|\\[nr]){1,40}(?:[\w+/=]{16,}|[\w-]{1,20}: .*)){1,400}`;
const URL_USER = raw`:\/\/[^\s:/"']{0,100}:`;
const URL_PASSWORD = raw`[^\s/"'\x60]{1,1024}(?=@)|[^\s@"'\x60]{1,100}(?=@\w)`;
const WEBHOOKS = raw`hooks\.slack\.com\/(?:services|workflows|triggers)\/|` +
  raw`discord(?:app)?\.com\/api\/webhooks\/|\.webhook\.office\.com\/webhookb2\/|` +
  raw`hooks\.zapier\.com\/hooks\/catch\/`;

const isNoPort = ({ value }: Find): boolean => !/^\d{1,5}[/?#,]/.test(value);

export const TOKEN_RULES: readonly SecretRule[] = [
  ...onlyIf(/PRIVATE KEY/, [after("private-key", "", `-----BEGIN ${KEY_LINE}(?:${KEY_BODY})`)]),
  ...onlyIf(/[\w.-]{15}/, [
    token("aws-access-key", raw`(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b`),
    token("github-token", raw`(?:gh[pousr]_|github_pat_)[A-Za-z\d]{16}\w*`),
    token("slack-token", raw`(?:xox[abeoprscd]|xapp)-[\w-]{10,}`),
    token("anthropic-key", raw`sk-ant-[\w-]{10,}`),
    token("openai-key", raw`sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{16,}|[A-Za-z\d]{20}[\w-]*)`),
    token("google-key", raw`(?:AIza|GOCSPX-|ya29\.|1\/\/0(?=\w))[\w-]{20,}`),
    token("prefixed-token", raw`(?:${SURE_PREFIXES})[\w-](?:[\w=-]|\.(?=[\w-])){11,}`),
  ]),
  ...onlyIf(/[A-Za-z\d]{8}(?<=\d.{0,7})|[A-Za-z]{20}|A3-/, [
    token("prefixed-token", SHAPES),
    {
      ...token("prefixed-token", raw`(?:${LIKELY_PREFIXES}|${TELLING_PREFIX})[\w-]{16,}`),
      accept: ({ value, after }) => hasRandomPart(value) && !/^\.\w{1,5}\b/.test(after),
    },
  ]),
  ...onlyIf(/eyJ/, [after("jwt", "", raw`eyJ(?<![\w-]eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)]),
  ...onlyIf(/hook/, [after("webhook", WEBHOOKS, raw`[\w/@-]{12,}`)]),
  ...onlyIf(/@/, [
    { ...after("basic-auth-url", `https?${URL_USER}`, URL_PASSWORD), accept: isNoPort },
    { ...after("connection-string", URL_USER, URL_PASSWORD), accept: isNoPort },
    after("basic-auth-url", raw`https?:\/\/`, raw`[\w-]{20,200}(?=@)`),
    after("connection-string", raw`\w:`, raw`[^\s:@]{1,100}(?=@(?:tcp|unix)\()`),
  ]),
];
