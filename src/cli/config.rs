//! From the command line to the library's config.

use anyhow::Result;
use krm_annotate::Config;

use super::input::Text;
use super::settings::Settings;
use super::system::System;

/// Reads the config file, if there is one, and hands the config to `work`.
pub fn with_config<T>(settings: &Settings, work: impl FnOnce(&Config) -> Result<T>) -> Result<T> {
    let (path, assignments) = settings.split()?;
    let file = path.as_deref().map(Text::read).transpose()?;
    let config = file.as_ref().map(|file| Config::new(file.input())).unwrap_or_default();
    let config =
        assignments.into_iter().fold(config, |config, (key, value)| config.set(key, value));
    work(&config.within(&System))
}
