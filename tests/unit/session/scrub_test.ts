import { assert, assertEquals, assertFalse, assertStringIncludes, assertThrows } from "@std/assert";
import { findSecrets, makeScrub } from "../../../src/session/scrub/scrub.ts";
import { scrubJson } from "../../../src/session/scrub/json.ts";
import { UserError } from "../../../src/system/errors.ts";

const scrub = makeScrub();
const WORD = "tulip" + 42;
const PLAIN = "a".repeat(36);
const HEX = "0123abcd".repeat(4);
const RANDOM = ["q7Zp2Xv9Lk", "4Tn8Bw1Rc6", "Hy3Md5Gf0J", "s7Ua2Ve9Wi", "4Ko"].join("");
const keyLine = (edge) => `-----${edge} RSA PRIVATE` + " KEY-----";

/** A kind, a text with `§` where the secret stands, and the secret. */
const SECRETS = [
  ["private-key", "§", `${keyLine("BEGIN")}\n${PLAIN}\nab==\n${keyLine("END")}`],
  ["private-key", "§", `${keyLine("BEGIN")}\n${PLAIN}\n${PLAIN}`],
  ["aws-access-key", "§", "AKIA" + "A".repeat(16)],
  ["github-token", "§", "ghp_" + PLAIN],
  ["github-token", "printf 'x\\n§'", "github_pat_" + "11" + PLAIN],
  ["slack-token", "§", "xoxb-" + "1-2-" + PLAIN],
  ["anthropic-key", "§", "sk-ant-" + PLAIN],
  ["openai-key", "§", "sk-proj-" + PLAIN],
  ["google-key", "§", "AIza" + PLAIN],
  ...["sk_live_", "hf_", "glpat-", "npm_"].map((prefix) => ["prefixed-token", "§", prefix + PLAIN]),
  ["jwt", "§", ["eyJ" + PLAIN, "eyJ" + PLAIN, PLAIN].join(".")],
  ["webhook", "https://hooks.slack.com/services/§", `T0/B0/${PLAIN}`],
  ["bearer-token", "curl -H 'Authorization: Bearer §' x", WORD],
  ["bearer-token", 'curl -H "authorization: Basic §"', btoa("me:" + WORD)],
  ["connection-string", "psql postgres://app:§@db/shop", WORD],
  ["connection-string", "redis-cli -u redis://:§@cache:6379", WORD],
  ["connection-string", "odd+db://app:§@db/shop", "p@ss#" + WORD],
  ["connection-string", "amqp://app:§@queue", "a/b" + WORD],
  ["connection-string", "app:§@tcp(db:3306)/shop", WORD],
  ["basic-auth-url", "git clone https://me:§@example.com/a.git", WORD],
  ["basic-auth-url", "git clone https://§@example.com/a.git", HEX],
  ["cookie", "curl -H 'Cookie: §' x", `sid=${WORD}; b=2`],
  ["high-entropy", "use §", RANDOM],
  ["email", "write to §", "ada@example.org"],
  ["internal-host", "curl https://§/health", "db-1.shop.internal"],
  ...[
    "twine upload -u me -p § dist/*",
    "security unlock-keychain -p §",
    "dotnet nuget push a.nupkg -k §",
    "kubectl create secret generic s --from-literal=db=§",
    "vault login §",
    "cargo login §",
    "Das Passwort ist §, bitte",
    "la contraseña es §",
    "パスワードは§です",
    "PGPASSWORD=§ psql",
    "export API_KEY='§'",
    "MYSQL_PWD=§ mysql",
    "STRIPE_KEY=§",
    "psql 'postgres://db/shop?password=§&ssl=1'",
    "psql 'postgres://db/shop?user=a&password=§&sslmode=require'",
    "Server=db;Pwd=§;Database=a",
    '{"clientSecret": "§"}',
    'curl -d "{\\"password\\":\\"§\\"}"',
    "apiKey: §",
    "dbPassword = §",
    "deploy --password §",
    "deploy --api-token=§ --now",
    "deploy --client-secret '§'",
    "mysql -u root -p§ shop",
    "sshpass -p § ssh box",
    "docker login -u me -p § example.com",
    "echo § | docker login --password-stdin",
    "redis-cli -h cache -a § ping",
    "curl -u admin:§ https://example.com",
    "curl -s \\\n  -uadmin:§ https://example.com",
    "smbclient //box/a -U me%§",
    "aws configure set aws_secret_access_key §",
    "gh secret set DEPLOY --body §",
    "ALTER USER app WITH PASSWORD '§';",
    "machine box login me password §",
    "<password>§</password>",
    "the password is §",
  ].map((text) => ["credential", text, WORD]),
  ["credential", "SECRET_KEY_BASE=§", HEX],
  ["credential", "x-api-key: §", HEX],
  ["credential", "PGPASSWORD=§ psql", "abc"],
  ["credential", "DB_PASSWORD=§ run", "a&b,c" + WORD],
  ["credential", "password: §", "swordfish"],
  ["credential", 'password = "§"', "correct horse battery"],
];

Deno.test("each kind of secret goes, alone or inside other text, and the rest stays", () => {
  for (const [kind, text, secret] of SECRETS) {
    for (const frame of [text, `first line\nthen ${text}\nlast line`]) {
      const scrubbed = scrub(frame.replace("§", () => secret));
      assertEquals(scrubbed, frame.replace("§", `[REDACTED:${kind}]`));
      assertEquals(scrub(scrubbed), scrubbed);
      assertEquals(findSecrets(scrubbed), []);
    }
  }
});

Deno.test("code, prose, hashes, ids and paths survive", () => {
  const texts = [
    `./scripts/release/2026/BuildAndPublishAllPackages2Registry.sh ${HEX}01234567`,
    `docker pull app@sha256:${HEX}${HEX}`,
    "/var/folders/gz/h7sjhvz13cb0gcrzcncq0000gn/T/TestShop123/001",
    "toolu_01Ab3De5Gh7Jk9Mn1Pq3St5V 123e4567-e89b-42d3-a456-426614174000",
    "go test -run TestCheckout_WithExpiredCoupon_Returns404AndKeepsCart2",
    "git clone git@github.com:acme/shop.git && npm i left-pad@1.3.0",
    "const token = await getToken(user); password: string;",
    "token := config.Token\napiKey: process.env.API_KEY,\nconnect(password=password)",
    'TOKEN=$(gh auth token) curl -H "Authorization: Bearer $TOKEN" --token "$TOKEN"',
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "max_tokens: 4096, input_tokens=120000, if (token === other) {}",
    "Pass the --token flag. The password is wrong. A token: the smallest unit.",
    "--- PASS: TestLogin2 (0.01s)",
    "mkdir -p out && docker run -p 80:80 -u 1000:1000 app && mysql -p shop",
    "docker run --name mysql -p3306:3306 mysql",
    "http://localhost:5173/@vite/client .claude/settings.local.json icon@2x.png",
    "API_TOKEN=/run/secrets/api PASSWORD=<password>",
  ];
  for (const text of texts) assertEquals(scrub(text), text);
});

Deno.test("a megabyte of hostile text is scrubbed to its end", () => {
  const units = [
    "auth_token_",
    "token=",
    "a",
    "a.",
    "PASSWORD=",
    "://a:",
    "eyJ",
    "curl ",
    "a@",
    "sk-",
    " -a",
    "set ",
  ];
  for (const unit of [...units, keyLine("BEGIN")]) {
    const text = `${unit.repeat(2 ** 20 / unit.length)}\n\nPGPASSWORD=${WORD}`;
    assertFalse(scrub(text).includes(WORD), unit);
  }
});

Deno.test("a user's patterns apply, and a broken one is named", () => {
  const own = makeScrub(["ACME-\\d+", "RED", "z*"]);
  assertEquals(own(own("see ACME-12")), "see [REDACTED:custom]");
  assertThrows(() => makeScrub(["("]), UserError, "scrub");
});

Deno.test("findSecrets gives the lines of credentials, and passes over addresses", () => {
  const text = `ada@example.org\n${SECRETS[0][2]}\nPGPASSWORD=${WORD}\nACME-1`;
  assertEquals(findSecrets(text, ["ACME-\\d"]), [
    { kind: "private-key", line: 2 },
    { kind: "credential", line: 6 },
    { kind: "custom", line: 7 },
  ]);
});

Deno.test("arguments stay valid JSON, with secret-named fields hidden", () => {
  const input = {
    team: "shop",
    login: { password: "abc", pin_token: 1234 },
    env: [{ name: "DB_PASSWORD", value: WORD }],
    argv: ["--token", WORD],
    body: `say "hi"\nPGPASSWORD=${WORD}\n${"long ".repeat(9000)}`,
  };
  const json = scrubJson(input, 600, scrub);
  assert(json.length <= 600);
  assertEquals(JSON.parse(json).team, "shop");
  assertStringIncludes(JSON.parse(json).body, 'say "hi"');
  assertFalse(/tulip|abc|1234/.test(json));
  assertEquals(findSecrets(json), []);
});
