/** The names and labels under which people and programs keep a secret. @module */

const KINDS_OF_KEY = "api|access|secret|private|signing|encryption|master|license|account|auth|app";

/** How the name of a secret ends. Match it without regard to case. */
export const SECRET_NAME = "(?:pass(?:word|wd|phrase|code)|[_-](?:pass|pwd?|pat)|secret|token|" +
  `(?:store|key)pass|(?:${KINDS_OF_KEY})[_-]?key|credentials?|[_-]auth)` +
  "(?:[_-](?:base|value|prod|production|staging|dev|test|old|new)|_?\\d)?";

/** "Password" in the languages that are most written. */
export const PASSWORD_WORD = "pass(?:word|wd|phrase|code|wort|ord)|kennwort|wachtwoord|" +
  "contrase[ñn]a|senha|palavra-passe|mot de passe|lösenord|adgangskode|salasana|hasło|heslo|" +
  "jelszó|[şŞ]ifre|parol[aă]|kata sandi|mật khẩu|парол[ьяи]|парола|κωδικός|סיסמה|كلمة (?:المرور|السر)|" +
  "رمز عبور|पासवर्ड|รหัสผ่าน|パスワード|暗証番号|密码|密碼|口令|비밀번호|패스워드|암호";

/** A secret's name as a sentence or a form has it. */
export const SECRET_LABEL = `${PASSWORD_WORD}|${SECRET_NAME}|(?:${KINDS_OF_KEY}) key|` +
  "токен|секрет|ключ|schlüssel|clave|chave|clé|トークン|シークレット|(?:api ?)キー|令牌|密钥|秘钥|密鑰|金鑰|토큰|api ?키";

const WHOLE_NAME = new RegExp(
  `(?:${SECRET_NAME}|${PASSWORD_WORD})$|^(?:pass|pwd|authorization|cookie|api key)$`,
  "i",
);

/** Ends like a secret's name, but holds a place in a list, or the name of a stored secret. */
const REFERENCE =
  /(?:page|next|continuation|cursor)[_-]?token$|(?:existing\w{0,20}|pull|tls(?:\[\d\])?|cert|external|password|credentials)[_.-]?secret$/i;

export function isReference(name: string): boolean {
  return REFERENCE.test(name.slice(-60));
}

export function isSecretName(name: string): boolean {
  return WHOLE_NAME.test(name.slice(-60)) && !isReference(name);
}

/** Also takes in the variables that only end in `_KEY` or the like, unless they are public. */
export function isSecretVariable(name: string): boolean {
  return isSecretName(name) ||
    (/_(?:KEY|KEY_ID|SALT|DSN)$|SECRET_|PASSWORD_/.test(name) && !/PUBLI[CS]/.test(name));
}

const MENTION = new RegExp(
  `(?:${SECRET_LABEL})(?!s\\b|iz)|(?<![a-z])(?:pass|pwd?|pin|t?otp|[2m]fa|cv[vc])(?![a-z])|` +
    "(?:verification|security|recovery|one-time|backup) code|card.?number",
  "i",
);

/** Whether the description or selector of a form's field says that it takes a secret. */
export function mentionsSecret(description: string): boolean {
  return MENTION.test(description.slice(-200).replace(/([a-z])([A-Z])/g, "$1 $2"));
}
