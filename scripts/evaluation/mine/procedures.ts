/** The procedures and the noise that generated logs are made of. `$name` is a value. @module */

/** Each holds the fragment `npm test`, `git commit`, and hands a value on. */
export const WITH_FRAGMENT = [
  [
    "git checkout -b fix/$word",
    "npm test",
    'git commit -am "$prose"',
    "git push -u origin fix/$word",
    'gh pr create --head fix/$word --title "$prose"',
  ],
  [
    "npm version $version --no-git-tag-version",
    "edit CHANGELOG.md",
    "npm test",
    'git commit -am "Release $version"',
    "git tag v$version",
    "npm publish",
  ],
  [
    "npm outdated $word",
    "npm install $word@$version",
    "npm test",
    'git commit -am "Bump $word to $version"',
  ],
  [
    "npx prisma migrate dev --name $word",
    "write db/migrations/$number_$word.sql",
    "npx prisma generate",
    "npm test",
    'git commit -am "$prose"',
  ],
  [
    "git fetch origin",
    "git checkout release/$number",
    "git cherry-pick $hash",
    "npm test",
    'git commit --amend -m "$prose"',
    "git push origin release/$number",
  ],
  [
    "node scripts/new_flag.js $word",
    "edit config/flags.yaml",
    "npm test",
    'git commit -am "Add flag $word"',
  ],
];

export const WITH_VALUE = [
  [
    "docker build -t shop/api:$hash .",
    "docker push shop/api:$hash",
    "kubectl set image deploy/api api=shop/api:$hash",
    "kubectl rollout status deploy/api",
  ],
  [
    "gh run list --limit 5",
    "gh run view $number --log-failed",
    "gh run download $number",
    "gh run rerun $number",
  ],
  [
    "pg_dump shop -f backups/$word.dump",
    "gzip backups/$word.dump",
    "aws s3 cp backups/$word.dump.gz s3://shop-backups/",
    "aws s3 ls s3://shop-backups/",
  ],
  [
    'mcp tracker__get_issue {"id":"WEB-$number"}',
    "curl -s https://logs.example.com/api/search/$number",
    'mcp tracker__create_comment {"id":"WEB-$number","body":"$prose"}',
    'mcp tracker__update_issue {"id":"WEB-$number","state":"triaged"}',
  ],
  [
    "kubectl get pods -n $word",
    "kubectl describe pod api-$hash -n $word",
    "kubectl logs api-$hash -n $word",
    "kubectl top pod -n $word",
  ],
  [
    "curl -X POST https://api.example.com/tenants -d name=$word",
    "./bin/grant $number --tenant $word",
    "curl -X PUT https://api.example.com/tenants/$number/plan -d tier=pro",
  ],
];

/** No step shares an argument with another. */
export const WITHOUT_VALUE = [
  ["docker compose down", "docker volume prune -f", "docker compose up -d", "make seed"],
  ["make clean", "make proto", "go mod tidy", "go vet ./..."],
  ["npm run i18n:extract", "crowdin upload sources", "crowdin download", "npm run i18n:compile"],
  ["terraform init", "terraform validate", "terraform plan", "terraform apply"],
  ["npm run build:docs", "linkchecker site/", "netlify deploy --dir site"],
  ["redis-cli flushall", "systemctl restart worker", "curl -s http://localhost:8080/health"],
];

export const LOOKING = [
  "read $file",
  "read $file",
  "read $file",
  "read $test",
  "read package.json",
  "read README.md",
  "search $word",
  "search $word",
  "ls src/$folder",
  "cat $file",
  "grep -rn $word src",
  "wc -l $file",
  "git status",
  "git diff",
  "git diff $file",
  "git log --oneline -5",
  "git blame $file",
  "git show $hash",
  "git branch",
  "find src -name '*$word*'",
  "head -40 $file",
];

export const EDITING = ["edit $file", "edit $file", "edit $file", "edit $test", "write $file"];

/** Some of these are also steps of the procedures. */
export const COMMANDS = [
  "npm test",
  "npm test",
  "npm test -- $test",
  "npm run lint",
  "npm run lint",
  "npx tsc --noEmit",
  "npm run build",
  "npx prettier --write $file",
  "git add $file",
  'git commit -am "$prose"',
  "git stash",
  "git stash pop",
  "git checkout main",
  "git pull",
  "git fetch origin",
  "git push",
  "npm install",
  "npm install $word",
  "npm ls $word",
  "mkdir -p src/$word",
  "rm $file",
  "node scripts/$word.js",
  "node scripts/report.js",
  "python3 tools/count.py $file",
  "make clean",
  "docker ps",
  "docker compose up -d",
  "docker compose logs api",
  "kubectl get pods -n $word",
  "gh pr view $number",
  "gh issue view $number",
  "gh run list --limit 5",
  "edit tsconfig.json",
  "edit docs/$word.md",
  "edit package.json",
  "curl -s http://localhost:8080/$word",
  "./bin/cache warm",
  "sqlite3 dev.db 'select count(*) from $word'",
  "npm run bench",
  "npm run storybook",
  "npm audit",
  'mcp tracker__get_issue {"id":"WEB-$number"}',
  'mcp chat__post_message {"text":"$prose"}',
];

/** What any task may end with. It is frequent, and no procedure. */
export const ROUTINE = ["npm run lint", "npm test", 'git commit -am "$prose"'];

export const WORDS = (
  "cart login search invoice coupon avatar session webhook export locale banner wishlist refund " +
  "catalog shipping review rating gallery checkout profile ledger badge quota digest toast upload " +
  "filter paging receipt voucher sitemap tooltip footer basket courier pricing stock returns"
).split(" ");
