//! What is known of each outside tool.

pub mod argo_cd;
pub mod claims;
pub mod deployers;
pub mod flux;
pub mod helm;
pub mod kapp;
pub mod kctrl;
pub mod kpt;
pub mod kustomization;
pub mod kustomize;
mod mark;
pub mod reloader;
pub mod templates;
