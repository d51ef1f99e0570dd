//! The flags by which programs take a password. `--password` and its like need no entry.

use self::Flag::{Glued, Login, Plain};
use crate::secrets::{scan::is_base64_url, value::is_listed};

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// The password follows with no space. Alone, the flag makes the program ask.
    Glued(&'static str),
    /// The password follows, with or without a space.
    Plain(&'static str),
    /// A user's name follows, then this character and the password.
    Login(&'static str, char),
}

impl Flag {
    pub(super) fn name(self) -> &'static str {
        match self {
            Glued(name) | Plain(name) | Login(name, _) => name,
        }
    }
}

const KNOWN: &[(&str, &[Flag])] = &[
    (
        "mysql mysqladmin mysqlcheck mysqldump mysqlimport mysqlpump mysqlsh mysqlshow mariadb \
         mariadb-admin mariadb-dump 7z 7za 7zz rar unrar",
        &[Glued("-p")],
    ),
    (
        "sshpass mongo mongosh mongodump mongoexport mongoimport mongorestore cqlsh cypher-shell \
         rabbitmqadmin login",
        &[Plain("-p")],
    ),
    ("redis-cli redis-benchmark valkey-cli keydb-cli", &[Plain("-a")]),
    ("sqlcmd bcp osql ipmitool mosquitto_pub mosquitto_sub zip unzip", &[Plain("-P")]),
    ("ldapadd ldapdelete ldapmodify ldappasswd ldapsearch ldapwhoami", &[Plain("-w")]),
    ("keytool jarsigner", &[Plain("-storepass"), Plain("-keypass")]),
    ("openssl", &[Glued("pass:"), Plain("-k")]),
    (
        "curl",
        &[
            Login("-u", ':'),
            Login("-su", ':'),
            Login("-U", ':'),
            Login("--user", ':'),
            Login("--proxy-user", ':'),
        ],
    ),
    ("http https httpie xh", &[Login("-a", ':'), Login("--auth", ':')]),
    ("lftp", &[Login("-u", ',')]),
    ("smbclient rpcclient", &[Login("-U", '%'), Login("--user", '%')]),
];

/// Programs that use the same flags for something else.
const HARMLESS: &str = "cargo chown cp docker find gcc git kubectl ls mkdir mktemp npm npx patch \
    perl podman ps psql pytest rsync scp ssh sudo tar tsc";

const USUAL: &[Flag] = &[Plain("-p"), Login("-u", ':'), Login("--user", ':'), Login("--auth", ':')];

#[derive(Clone, Copy)]
pub(super) enum Program {
    Known(&'static [Flag]),
    Harmless,
    Unknown,
}

impl Program {
    /// The program whose flags follow `word`.
    pub(super) fn then(self, word: &str) -> Self {
        let word = word.trim_end_matches(['`', '"', '\'']).trim_end_matches(".exe");
        let name = word.rsplit(|c| !is_base64_url(c)).next().unwrap_or(word);
        if name.is_empty() || word.contains("://") {
            return self;
        }
        match KNOWN.iter().find(|(names, _)| is_listed(names, name)) {
            Some((_, flags)) => Self::Known(flags),
            None if is_listed(HARMLESS, name) => Self::Harmless,
            None => self,
        }
    }

    pub(super) fn takes_password(self) -> bool {
        matches!(self, Self::Known(_))
    }

    pub(super) fn flags(self) -> &'static [Flag] {
        match self {
            Self::Known(flags) => flags,
            Self::Harmless => &[],
            Self::Unknown => USUAL,
        }
    }
}
