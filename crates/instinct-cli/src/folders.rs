//! Where the environment says that the user's own folders are.

use std::{env, path::PathBuf};

use etcetera::base_strategy::{BaseStrategy, Xdg, choose_native_strategy};
use instinct_lifecycle::{Error, Host, UserFolders};

fn folder(variable: &str) -> Option<PathBuf> {
    std::path::absolute(env::var_os(variable)?).ok()
}

/// Our folder among the user's data.
fn own() -> Option<PathBuf> {
    let data =
        || choose_native_strategy().ok().map(|platform| platform.data_dir().join("instinct"));
    folder("INSTINCT_HOME").or_else(data)
}

/// The user's model, installed or not.
#[cfg(feature = "model")]
pub(crate) fn model() -> Option<instinct_lifecycle::LocalModel> {
    own().map(instinct_lifecycle::LocalModel::new)
}

/// `None` for a user with no home.
pub(crate) fn user() -> Result<Option<UserFolders>, Error> {
    let Some(home) = own() else { return Ok(None) };
    let mut user = UserFolders::new(home)?;
    if let Some(home) = env::home_dir().filter(|home| home.is_absolute() && home.to_str().is_some())
    {
        user = user.hosts(home)?;
    }
    let movable = [
        (Host::Claude, "CLAUDE_CONFIG_DIR"),
        (Host::Codex, "CODEX_HOME"),
        (Host::Copilot, "COPILOT_HOME"),
    ];
    for (host, variable) in movable {
        if let Some(moved) = folder(variable) {
            user = user.moved(host, moved)?;
        }
    }
    // Gemini's variable stands in for the home, and not for its own folder.
    if let Some(home) = folder("GEMINI_CLI_HOME") {
        user = user.moved(Host::Gemini, home.join(".gemini"))?;
    }
    // OpenCode and ECC follow XDG on every platform.
    let Ok(xdg) = Xdg::new() else { return Ok(Some(user)) };
    let user = user.moved(Host::OpenCode, xdg.config_dir().join("opencode"))?;
    let ecc =
        folder("CLV2_HOMUNCULUS_DIR").unwrap_or_else(|| xdg.data_dir().join("ecc-homunculus"));
    let user = user.former_ecc(xdg.home_dir().join(".claude/homunculus"))?;
    user.ecc(ecc)?.learnings(xdg.config_dir().join("opencode/learnings")).map(Some)
}
