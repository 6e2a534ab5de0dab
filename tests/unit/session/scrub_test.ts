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
  ...[
    "sb_secret_fake_fake_" + "0a".repeat(11),
    "sbp_fake_" + "0a".repeat(11),
    "acme_live_" + HEX,
    "dapi" + HEX,
    "re_" + "1a2b3c4d_" + PLAIN,
    "pscale_pw_" + PLAIN,
    "dp.st.dev." + PLAIN,
    "tvly-dev-" + HEX,
    "123456789:AA" + PLAIN,
  ].map((key) => ["prefixed-token", "./seed § now", key]),
  ["webhook", "https://acme.webhook.office.com/webhookb2/§", `${HEX}@${HEX}/a`],
  ["email", "ssh box 'git config user.email §'", "ada@example.org"],
  ["email", "ssh-keygen -t ed25519 -C §", "ada@example.org"],
  ["email", "write to §", "josé@example.org"],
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
    "printf '§' | gh secret set DEPLOY",
    "printf '%s' \"§\" | npx wrangler secret put API",
    'printf "%s\\n" § | vercel env add CLIENT_SECRET production',
    "echo -n § | base64 | gcloud secrets create db --data-file=-",
    "echo '§' \\\n  | docker secret create db -",
    "echo § | gcloud secrets versions add db --data-file=-",
    "echo § | vercel env add STRIPE_KEY production",
    "echo § | firebase functions:secrets:set STRIPE",
    "echo § | pass insert -e shop/db",
    "echo § | gpg --passphrase-fd 0 -d a.gpg",
    "echo § | sudo -S make install",
    "cd shop; '§' | gh secret set DEPLOY",
    "gh secret set DEPLOY <<< '§'",
    "gh secret set DEPLOY <<'EOF'\n§\nEOF",
    "cat <<EOF | wrangler secret put API\n§\nEOF",
    "gh secret set DEPLOY -b §",
    "fly secrets set -a shop MAILER=§",
    "vault kv put secret/shop value=§",
    "az keyvault secret set --name db --value §",
    "aws secretsmanager create-secret --name db --secret-string '§'",
    "aws ssm put-parameter --name /db --value § --type SecureString",
    "netlify env:set STRIPE_KEY §",
    'dotnet user-secrets set "Db:Login" "§"',
    "pulumi config set --secret db §",
    "security add-generic-password -a me -s shop -w §",
    'ConvertTo-SecureString "§" -AsPlainText',
    "keytool -list -storepass §",
    "- **Password:** §",
    "**Password**: `§`",
    "__API key:__ §",
    "*Token*: **§**",
    "Password: `§`.",
    "`DB_PASSWORD`: `§`",
    "<b>Password:</b> <code>§</code>",
    "API Key: §",
    "Password (staging): §",
    "the password for the admin is §.",
    "Password — §",
    "Password:\n§",
    "**Password:**\n```\n§\n```",
    "x\n| **Password** | `§` |",
    "x\n| User | Password |\n|---|---|\n| demo | § |",
    "password：§",
    "password: §，然后部署",
    "**Password** §",
    "**Login:** demo / **Pass:** §",
    "Credentials: demo / §",
    "pw: §",
    "setx API_KEY §",
    'os.environ.setdefault("API_KEY", "§")',
    "gh secret set DEPLOY < <(echo §)",
    "echo § | kubectl create secret generic db --from-file=key=/dev/stdin",
    "token＝§",
    "Mot de passe\u00a0: «\u00a0§\u00a0»",
    "password: “§”",
    "数据库密码是§，然后部署",
    "密钥：§。",
    "パスワード：「§」",
    "비밀번호는 §입니다",
    "hasło: §",
    "Токен: §",
    "await page.getByLabel('Password').fill('§');",
    'page.fill("#password", "§")',
    "cy.get('input[type=password]').type('§')",
    'agent-browser fill "#password" "§"',
  ].map((text) => ["credential", text, WORD]),
  ["credential", "пароль: §", "ПоддельныйПароль2027"],
  ["credential", "**Пароль:** §", "ПоддельныйПароль"],
  ["credential", "echo § | vercel env add MAILER production", "Tulip42xyz"],
  ["credential", "password=§", "假密码2027"],
  ["credential", "Passwort: §", "Grüße-aus-Köln7"],
  ["credential", "密码：§", "我的假密码2027"],
  ["credential", "**Password:** §", "swordfish"],
  ["credential", "**Passphrase:** `§`", "correct horse battery"],
  ["credential", "echo '§' | gh secret set DEPLOY", "two words"],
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
    "ssh -i key.pem ada@prod.example.com ./reload",
    'ssh -p 2222 -o "ConnectTimeout 5" -tt \\\n  -J ada@jump.example.com ada@prod.example.com',
    "scp -i key.pem a.tar ada@prod.example.com: && rsync -a . ada@prod.example.com:$DIR",
    "sftp -P 22 ada@files.example.com; ssh-copy-id -i k.pub ada@prod.example.com",
    "DEPLOY_HOST=ada@prod.example.com ./ship ubuntu@prod.example.com",
    "gcloud run deploy --service-account ci@shop.iam.gserviceaccount.com",
    "docker build --secret id=npmrc,src=.npmrc -t shop .",
    "docker service create --secret db-password shop",
    "gcloud secrets versions access latest --secret=db-password",
    "gcloud run deploy --set-secrets=DB_PASSWORD=db-pass:latest",
    "helm upgrade a b --set auth.existingSecret=app-auth --set imagePullSecret=regcred",
    "existingSecret: app-auth",
    "gcloud compute ssh --zone a ada@vm.example.com; ansible all -i ada@vm.example.com, -m ping",
    'echo y | gh auth login; grep -rn "password:" src2/app',
    "echo eu-west-1 | vercel env add REGION production",
    "kubectl get secret shop-database-2026-tls -o yaml",
    "kubectl create secret generic db --from-file=password=db.txt",
    "aws secretsmanager get-secret-value --secret-id arn:aws:secretsmanager:eu:1:secret:db-a1B2c3",
    "API_KEY=${KEY} DB_PASSWORD=$dbPassword TOKEN=op://shop/api/token; echo EXIT_PASS=$?",
    "GOOGLE_APPLICATION_CREDENTIALS=key.json ansible-playbook --ask-pass site1",
    "sed -n 's/^API_TOKEN=//p' .env",
    'echo "$TOKEN" | gh secret set DEPLOY_TOKEN && gh secret set API_TOKEN 2>&1 < token',
    "echo 20.11.0 | vercel env add NODE_VERSION production",
    "vercel env add API_TOKEN production && netlify env:set NODE_VERSION 20.11.0",
    "git commit -F - <<EOF\nDocument gh secret set\nEOF",
    "npm_config_cache=.cache sk_model_selection_v2 acme_api_rate_limit_per_minute",
    "ls results/Run7_ETTh1_H96_K5/frozen_42_rArch-FFT_v2.json",
    "**Password:** required. **Token:** `refreshToken`. **Secret:** 32-byte key",
    "密码：至少8个字符，不能为空",
    "await page.getByLabel('Password').fill(password); await page.fill('#city', 'Oslo42')",
  ];
  for (const text of texts) assertEquals(scrub(text), text);
});

Deno.test("a long hostile text is scrubbed to its end", () => {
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
    "echo a|",
    "secret set <<E\n",
    "**password:",
    "| token ",
    "ssh -i a@b.co ",
  ];
  for (const unit of [...units, keyLine("BEGIN")]) {
    const text = `${unit.repeat(2 ** 18 / unit.length)}\n\nPGPASSWORD=${WORD}`;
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

Deno.test("what is typed into a field for a secret is hidden, and other fields stay", () => {
  const typed = (input) => scrubJson(input, 2000, scrub);
  const secret = [
    { element: "Password field", ref: "e5", text: "plain" },
    { element: "Поле «Пароль»", ref: "e5", text: "plain" },
    { element: "One-time code", text: "plain" },
    { selector: "input[type=password]", value: "plain" },
    { fields: [{ name: "Confirm password box", type: "textbox", ref: "e2", value: "plain" }] },
    { key: "STRIPE_KEY", value: "plain" },
    { "密码": "plain" },
  ];
  for (const input of secret) {
    assertEquals(typed(input), JSON.stringify(input).replace("plain", "[REDACTED:credential]"));
  }
  const open = [
    { element: "Search field", ref: "e5", text: "password" },
    { element: "Passenger name", text: "plain" },
    { name: "Fix the password reset page", text: "plain" },
    { existingSecret: "app-auth" },
  ];
  for (const input of open) assertEquals(typed(input), JSON.stringify(input));
});
