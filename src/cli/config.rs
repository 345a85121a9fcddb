//! From the command line to the library's config.

use std::path::Path;

use anyhow::Result;
use krm_annotate::Config;

use super::input::Text;
use super::settings::{Settings, usage};
use super::system::System;

/// Reads the config file, if there is one, and hands the config to `work`.
pub fn with_config<T>(settings: &Settings, work: impl FnOnce(&Config) -> Result<T>) -> Result<T> {
    let (path, assignments) = settings.split()?;
    if let Some(directory) = path.as_deref().filter(|path| path.is_dir()).map(Path::display) {
        let fix = format_args!("to read its manifests, write `-f {directory}`");
        return Err(usage(format_args!("{directory} is a directory, and no config; {fix}")).into());
    }
    let file = path.as_deref().map(Text::read).transpose()?;
    let config = file.as_ref().map(|file| Config::new(file.input())).unwrap_or_default();
    let config =
        assignments.into_iter().fold(config, |config, (key, value)| config.set(key, value));
    // Before waiting for stdin. Arguments alone may yet be completed by a `functionConfig`.
    if file.is_some() {
        config.validate()?;
    }
    work(&config.within(&System))
}
