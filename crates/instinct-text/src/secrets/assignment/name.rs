//! What a name says about the value that follows it.

#[derive(Clone, Copy)]
pub(super) enum Role {
    AwsSecretKey,
    ApiKey,
    Password,
    Secret,
    Token,
    Bearer,
    Basic,
}

/// Only the ending counts: `DB_PASSWORD` holds a password and `password_file` does not.
/// The first match wins, and `_` stands for `_`, `-` or nothing.
const ENDINGS: [(&str, Role); 22] = [
    ("secret_access_key", Role::AwsSecretKey),
    ("aws_secret_key", Role::AwsSecretKey),
    ("api_key", Role::ApiKey),
    ("access_key", Role::ApiKey),
    ("password", Role::Password),
    ("passwd", Role::Password),
    ("passphrase", Role::Password),
    ("db_pass", Role::Password),
    ("sshpass", Role::Password),
    ("requirepass", Role::Password),
    ("masterauth", Role::Password),
    ("rediscli_auth", Role::Password),
    ("db_pw", Role::Password),
    ("pwd", Role::Password),
    ("secret", Role::Secret),
    ("secret_key", Role::Secret),
    ("secret_key_base", Role::Secret),
    ("private_key", Role::Secret),
    ("signing_key", Role::Secret),
    ("encryption_key", Role::Secret),
    ("token", Role::Token),
    ("bearer", Role::Bearer),
];

impl Role {
    pub(super) fn of(name: &str) -> Option<Self> {
        match name {
            "Basic" | "basic" => Some(Self::Basic),
            "--pass" | "--pw" => Some(Self::Password),
            _ if name.ends_with("_PASS") => Some(Self::Password),
            // The shell's directories, and a keyword of sudoers.
            "PWD" | "OLDPWD" | "NOPASSWD" => None,
            _ => ENDINGS.iter().find(|(ending, _)| ends_with(name, ending)).map(|&(_, role)| role),
        }
    }

    /// An HTTP scheme is followed by its value with only a space between.
    pub(super) fn is_scheme(self) -> bool {
        matches!(self, Self::Bearer | Self::Basic)
    }

    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::AwsSecretKey => "an AWS secret key",
            Self::ApiKey => "an API key",
            Self::Password => "a password",
            Self::Secret => "a secret value",
            Self::Token => "an access token",
            Self::Bearer => "a bearer token",
            Self::Basic => "Basic authentication credentials",
        }
    }
}

fn ends_with(name: &str, ending: &str) -> bool {
    let mut name = name.bytes().rev().filter(|b| !matches!(b, b'_' | b'-'));
    let mut ending = ending.bytes().rev().filter(|&b| b != b'_');
    ending.all(|wanted| name.next().is_some_and(|b| b.to_ascii_lowercase() == wanted))
}
