//! The vendors whose tokens start with a fixed prefix.

use crate::secrets::scan::{is_base64, is_base64_url, is_identifier};

type Alphabet = fn(char) -> bool;

pub(super) struct Vendor {
    pub(super) kind: &'static str,
    pub(super) prefixes: &'static [&'static str],
    pub(super) alphabet: Alphabet,
    /// The fewest characters after the prefix. There is no most, as vendors lengthen tokens.
    pub(super) min_body: usize,
}

/// The first match wins, so `sk-ant-` comes before `sk-`.
pub(super) const VENDORS: &[Vendor] = &[
    vendor("an AWS access key id", &["AKIA", "ASIA", "ABIA", "ACCA"], upper, 16),
    vendor("a GitHub token", &["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], alphanumeric, 30),
    vendor("a GitHub fine-grained token", &["github_pat_"], is_identifier, 40),
    vendor("a GitLab token", &["glpat-", "gldt-", "glrt-", "glptt-", "glcbt-"], dotted, 20),
    vendor(
        "a Slack token",
        &["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-"],
        is_base64_url,
        20,
    ),
    vendor(
        "a Slack webhook",
        &["hooks.slack.com/services/", "hooks.slack.com/workflows/"],
        path,
        40,
    ),
    vendor(
        "a Discord webhook",
        &["discord.com/api/webhooks/", "discordapp.com/api/webhooks/"],
        path,
        60,
    ),
    vendor("a Stripe key", &["sk_live_", "sk_test_", "rk_live_", "rk_test_"], alphanumeric, 16),
    vendor("a Stripe webhook secret", &["whsec_"], is_base64, 24),
    vendor("an Anthropic API key", &["sk-ant-"], is_base64_url, 24),
    vendor("an OpenRouter API key", &["sk-or-v1-"], alphanumeric, 40),
    vendor("an OpenAI API key", &["sk-"], is_base64_url, 32),
    vendor("a Google API key", &["AIza"], is_base64_url, 35),
    vendor("a Google OAuth token", &["ya29."], dotted, 30),
    vendor("a Google OAuth client secret", &["GOCSPX-"], is_base64_url, 24),
    vendor("an npm token", &["npm_"], alphanumeric, 36),
    vendor("a PyPI token", &["pypi-AgE"], is_base64_url, 40),
    vendor("a RubyGems key", &["rubygems_"], hex, 48),
    vendor("a Docker Hub token", &["dckr_pat_", "dckr_oat_"], is_base64_url, 24),
    vendor("a Hugging Face token", &["hf_"], alphanumeric, 30),
    vendor("a Groq API key", &["gsk_"], alphanumeric, 48),
    vendor("a Replicate token", &["r8_"], alphanumeric, 36),
    vendor("a SendGrid key", &["SG."], dotted, 60),
    vendor("a Twilio API key", &["SK"], hex, 32),
    vendor("a DigitalOcean token", &["dop_v1_", "doo_v1_", "dor_v1_"], hex, 64),
    vendor("a Shopify token", &["shpat_", "shpca_", "shppa_", "shpss_"], hex, 32),
    vendor("an Azure storage key", &["AccountKey=", "SharedAccessKey="], is_base64, 40),
    vendor("a Vault token", &["hvs.", "hvb.", "hvr."], is_base64_url, 24),
    vendor("an age secret key", &["AGE-SECRET-KEY-1"], upper, 58),
    vendor("a Databricks token", &["dapi"], hex, 32),
    vendor("a Doppler token", &["dp.pt.", "dp.st.", "dp.sa."], dotted, 40),
    vendor("a Grafana token", &["glsa_"], is_identifier, 32),
    vendor("a Linear API key", &["lin_api_"], alphanumeric, 40),
    vendor("a Notion token", &["ntn_"], alphanumeric, 40),
    vendor("a Postman key", &["PMAK-"], is_base64_url, 50),
    vendor("a Supabase token", &["sbp_", "sb_secret_"], is_base64_url, 30),
    vendor("an Atlassian token", &["ATATT3"], padded, 60),
];

const fn vendor(
    kind: &'static str,
    prefixes: &'static [&'static str],
    alphabet: Alphabet,
    min_body: usize,
) -> Vendor {
    Vendor { kind, prefixes, alphabet, min_body }
}

fn alphanumeric(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

fn upper(c: char) -> bool {
    c.is_ascii_uppercase() || c.is_ascii_digit()
}

fn hex(c: char) -> bool {
    c.is_ascii_hexdigit()
}

fn dotted(c: char) -> bool {
    is_base64_url(c) || c == '.'
}

fn padded(c: char) -> bool {
    is_base64_url(c) || c == '='
}

fn path(c: char) -> bool {
    is_base64_url(c) || c == '/'
}
