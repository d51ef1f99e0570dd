//! Every credential here is made up, and assembled at run time so that no scanner flags it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{env, fs};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A kind and a template for [`expand`], in which `«` and `»` surround the secret.
const CASES: &[(&str, &str)] = &[
    ("an AWS access key id", "«AKIA~U16~»"),
    ("a GitHub token", "GITHUB_TOKEN=«ghp_~A36~»"),
    ("a GitHub token", r#""first\n«gho_~A36~»""#),
    ("a GitHub fine-grained token", "«github_pat_~A22~_~A59~»"),
    ("a GitLab token", "Use «glpat-~A20~»."),
    ("a Slack token", "«xoxb-~D12~-~D12~-~A24~»"),
    ("a Slack webhook", "https://«hooks.slack.com/services/T~U8~/B~U8~/~A24~»"),
    ("a Discord webhook", "https://«discord.com/api/webhooks/~D18~/~A68~»"),
    ("a Stripe key", "«sk_live_~A24~»"),
    ("a Stripe webhook secret", "«whsec_~A32~»"),
    ("an Anthropic API key", "«sk-ant-api03-~A95~»"),
    ("an OpenRouter API key", "«sk-or-v1-~H64~»"),
    ("an OpenAI API key", "«sk-proj-~A48~»"),
    ("a Google API key", "?key=«AIza~A35~»&q=1"),
    ("a Google OAuth token", "«ya29.~A90~»"),
    ("a Google OAuth client secret", "«GOCSPX-~A28~»"),
    ("an npm token", "«npm_~A36~»"),
    ("a PyPI token", "«pypi-AgE~A90~»"),
    ("a RubyGems key", "«rubygems_~H48~»"),
    ("a Docker Hub token", "«dckr_pat_~A27~»"),
    ("a Hugging Face token", "«hf_~A34~»"),
    ("a Groq API key", "«gsk_~A52~»"),
    ("a Replicate token", "«r8_~A37~»"),
    ("a SendGrid key", "«SG.~A22~.~A43~»"),
    ("a Twilio API key", "«SK~H32~»"),
    ("a DigitalOcean token", "«dop_v1_~H64~»"),
    ("a Shopify token", "«shpat_~H32~»"),
    ("an Azure storage key", "AccountName=a;«AccountKey=~A86~==»;"),
    ("a Vault token", "«hvs.~A90~»"),
    ("an age secret key", "«AGE-SECRET-KEY-1~U58~»"),
    ("a Databricks token", "«dapi~H32~»"),
    ("a Doppler token", "«dp.pt.~A43~»"),
    ("a Grafana token", "«glsa_~A32~_~H8~»"),
    ("a Linear API key", "«lin_api_~A40~»"),
    ("a Notion token", "«ntn_~A46~»"),
    ("a Postman key", "«PMAK-~H24~-~H34~»"),
    ("a Supabase token", "«sbp_~H40~»"),
    ("an Atlassian token", "«ATATT3~A90~=~U8~»"),
    ("a Telegram bot token", "/bot«~D10~:AA~A33~»/getMe"),
    ("a JSON Web Token", "Bearer «eyJ~A20~.eyJ~A40~.~A43~»."),
    ("a private key", "«-----BEGIN RSA ~K~-----~N~~A64~~N~~A6~==~N~-----END RSA ~K~-----» after"),
    ("a private key", "«-----BEGIN ~K~-----~N~~A64~~N~~A9~»~N~More text"),
    ("a private key", "«-----BEGIN EC ~K~----- ~A64~ ~A64~» was pasted"),
    ("a private key", r#""«-----BEGIN ~K~-----\n~A64~\n-----END ~K~-----»\n""#),
    ("a private key", "«-----BEGIN RSA ~K~----- Proc-Type: 4,ENCRYPTED DEK-Info: DES,~H16~ ~A64~»"),
    (
        "a PGP private key",
        "«-----BEGIN PGP ~K~ BLOCK-----~N~Version: 2~N~~N~~A64~~N~=~A4~~N~-----END PGP ~K~ BLOCK-----»",
    ),
    ("a password in a URL", "postgres://app:«~A5~@~A4~»@db/main"),
    ("a password in a URL", "redis://:«~A9~»@cache"),
    ("a bearer token", "-H 'Authorization: Bearer «~H32~»'"),
    ("Basic authentication credentials", "Authorization: Basic «YWxpY2U6~~aHVudGVyMg==»"),
    ("an AWS secret key", "aws_secret_access_key = «~A20~/~A19~»"),
    ("an API key", "X-Api-Key: «~H32~»"),
    ("an access token", "/feed?token=«~A20~»&page=2"),
    ("a secret value", r#"{"clientSecret":"«~A24~»"}"#),
    ("a password", "pass~~word=«hunter2»"),
    ("a password", "PGPASS~~WORD=«swordfish» psql"),
    ("a password", r#"DB_PASS~~WORD: "«correct horse é battery»""#),
    ("a password", r#"{\"pass~~word\": \"«~A9~»\"}"#),
    ("a password", "**Pass~~word:** `«hunter2»`"),
    ("a password", "login --pass~~word «x9!k~A4~» --verbose"),
    ("a password", "secret: pass~~word=«hunter2»"),
    ("a password", "pass~~word=«supersecret» works"),
    ("a bearer token", "token: Bearer «~A20~»"),
    ("a password", "Uid=sa;Pwd=«~A9~»;Database=main"),
    ("a password", "mysql -u root -p«~A14~» shop"),
    ("a password", "No, use `/usr/bin/mysqldump -p'«two words»'` instead"),
    ("a password", "docker exec db mysql -u docker -p«swordfish»"),
    ("a password", "mysql -h db \\~N~  -p«hunter2»"),
    ("a password", "curl -s https://a.test/git -u admin:«swordfish»"),
    ("a password", "curl --user='admin:«~A9~»'"),
    ("a password", "./fetch -u admin:«~A14~»"),
    ("a password", "./connect -p«~A14~»"),
    ("a password", "sshpass -p «123456» ssh -p 2222 host"),
    ("a password", "redis-cli -h mysql -a «swordfish» ping"),
    ("a password", "docker login -u me -p «hunter2» registry"),
    ("a password", "sqlcmd -U sa -P «x9!k~A4~»"),
    ("a password", "ldapsearch -w «hunter2»"),
    ("a password", "openssl rsa -passin pass:«hunter2»"),
    ("a password", "smbclient -U me%«hunter2» //host/share"),
    ("a password", "machine a login me pass~~word «~A14~»"),
    ("a password", "the pass~~word is «hunter2024»."),
    ("a password", "ALTER USER app PASS~~WORD '«~A9~»'"),
    ("a password", "SMTP_PA~~SS=«swordfish»"),
    ("an access token", "npm config set _authToken «~A20~»"),
    ("a cookie", "No, use Cookie: session=«~A28~» instead"),
    ("a cookie", "-H 'cookie: theme=dark; sid=«~H32~»'"),
    ("a cookie", "Set-Cookie: id=«~A20~»; Max-Age=31536000; Domain=a1.test"),
    ("a cookie", "curl -b \"lang=en;sid=«~A20~»\" host"),
];

const HARMLESS: &str = r#"
Never commit a password, token or secret; use Basic authentication or Bearer tokens.
token: rotate it weekly. Password: required. secret: user-supplied. password: 12-character minimum
password=<token> password=${VAR} password=$VAR password=%VAR% password=xxx password=****
api_key="your-api-key" password={{vault}} password="" password=... password=$(cat f)
token = process.env.API_TOKEN_V2; password = os.environ["DB"]; password=getpass(); token = cached_v2_value
password: String, password: Option<String>, password: &str, token: Uint8Array, password: argon2id
connect(password=password) if password == other123 { Token::Ident2024 }
commit 3f786850e387550fdab836ed7e6dc881de23001b id 550e8400-e29b-41d4-a716-446655440000
max_tokens=4096 token=100000 password_file=run1.txt PWD=/home/a1 secret: /run/secrets/db1
Keys start with sk-ant- or ghp_ or AKIA or eyJ; see sk-learn-pipelines-are-easier-to-test-in-2024
ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx sk-ant-api03-your-key-goes-right-here
postgres://user:password@host https://host:8080/@me ssh://git@host:22 x://u:${PW}@host
Authorization: Bearer $TOKEN or Bearer <token> or Bearer YOUR_ACCESS_TOKEN; Basic OAuth2Client
Reject files that hold -----BEGIN RSA PRIVATE KEY----- at review.
Pass --password on the command line, or --password-stdin, or --token $GH_TOKEN
{"password": "Must not be empty"} token: refreshedAccessTokenValue password=[REDACTED]
mkdir -p build/Q3x2Report; docker run -p 80:80 -u 1000:1000 -u app:staff2 nginx; ssh -p 2222 host
docker run --name mysql -p3306:3306 mysql; docker run --name mongo -p 127.0.0.1:27017:27017 mongo
sshpass -e ssh -p 2222 host; mysql -u root -p shop; mysql -p$PW; mysql -p"$PW"; curl -u "$USER:$PW"; curl -u user:password
Start mysql, then find . -print; cargo test -p shop-core; git log -p 3f786850e387; sort -u a.txt
Avoid sshpass -p because it leaks, and redis-cli -a with a literal. Use mysql | tee -pipe
mysql -u shop -pshop shop_test; mysql -uroot -proot
Cookie: session=<id>; theme=dark-contrast. curl -b cookies.txt; git checkout -b fix/a1b2c3d4
The password is required, the password argon2id hash, the token v2024 format
"#;

/// Between tildes, `A36` is 36 letters and digits, `U`, `H` and `D` likewise for upper case, hex
/// and decimal, `K` is a key's label, `N` is a line break, and nothing only splits a word.
fn expand(template: &str) -> String {
    let fill = |code: &str| {
        let alphabet = match code.chars().next() {
            None => return String::new(),
            Some('K') => return "PRIVATE KEY".to_owned(),
            Some('N') => return "\n".to_owned(),
            Some('A') => "q7Rv2LmZ9cKt4Wb",
            Some('U') => "Q7RV2LMZ4CK",
            Some('H') => "9f3a7c1e5b0",
            Some(_) => "7391846",
        };
        alphabet.chars().cycle().take(code[1..].parse().unwrap()).collect()
    };
    let parts = template.split('~').enumerate();
    parts.map(|(i, part)| if i % 2 == 0 { part.to_owned() } else { fill(part) }).collect()
}

fn unmarked(template: &str) -> String {
    expand(template).replace(['«', '»'], "")
}

#[test]
fn each_kind_is_named_and_redacted() {
    for &(kind, template) in CASES {
        let [before, secret, after] =
            template.split(['«', '»']).map(expand).collect::<Vec<_>>().try_into().unwrap();
        let text = unmarked(template);
        let span = before.len()..before.len() + secret.len();
        assert_eq!(find(&text), [Secret { kind, span }], "{text}");
        assert_eq!(redact(&text), format!("{before}{REDACTED}{after}"));
    }
    assert_eq!(CASES.iter().map(|case| case.0).collect::<HashSet<_>>().len(), 50);
}

#[test]
fn talk_about_secrets_is_left_alone() {
    let flagged: Vec<_> = find(HARMLESS).into_iter().map(|s| &HARMLESS[s.span]).collect();
    assert_eq!(flagged, [""; 0]);
    assert!(matches!(redact(HARMLESS), Cow::Borrowed(HARMLESS)));
}

#[test]
fn a_secret_exposed_by_redaction_is_redacted() {
    assert_eq!(redact(&expand("AKIA~U16~ghp_~A36~")), REDACTED.repeat(2));
    assert_eq!(redact(&expand(&"SK~H32~".repeat(20))), REDACTED);
}

#[test]
fn a_long_run_of_one_prefix_hides_no_later_secret() {
    let units = "sk-|eyJ-|SG.|1|://a:|pwd=|token=$|token='|token=\\\"|token:a,|Bearer |mysql -p|-u |-p'|cookie:|password |\
        -----BEGIN ~K~-----";
    for unit in units.split('|').map(expand) {
        let text = format!("{}\n\nghp_{}", unit.repeat(8192 / unit.len()), "aB3dE6gH9".repeat(4));
        assert!(!redact(&text).contains("aB3dE6gH9"), "{unit}");
    }
}

#[test]
fn nothing_in_the_corpus_is_flagged() {
    let mut pending = Vec::from_iter(env::var_os("INSTINCT_CORPUS").map(PathBuf::from));
    let mut hits = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        for (number, line) in (1..).zip(String::from_utf8_lossy(&fs::read(&path).unwrap()).lines())
        {
            hits.extend(
                find(line).iter().map(|s| format!("{}:{number}: {}", path.display(), s.kind)),
            );
        }
    }
    assert!(hits.is_empty(), "{hits:#?}");
}

fn fragment() -> impl Strategy<Value = String> {
    prop_oneof![
        prop::sample::select(CASES).prop_map(|(_, template)| unmarked(template)),
        "password|token|Bearer |Basic |://|sk-|eyJ|-----BEGIN |\\[REDACTED\\]",
        "[ \n=:@\"'`\\\\&$.aZ9é…]{1,4}",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn redaction_leaves_nothing_to_find(parts in prop::collection::vec(fragment(), 0..10)) {
        let text = parts.concat();
        let found = find(&text);
        prop_assert!(found.iter().all(|s| text.get(s.span.clone()).is_some_and(|s| !s.is_empty())));
        prop_assert!(found.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));

        let redacted = redact(&text);
        prop_assert_eq!(redacted == text, found.is_empty());
        prop_assert_eq!(find(&redacted), []);
        prop_assert_eq!(redact(&redacted), &*redacted);
    }
}
