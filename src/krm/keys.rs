//! The annotation keys that more than one module reads or writes.

/// Our domain, and the group of our config.
pub const DOMAIN: &str = "krm-annotate.dev";

pub const BASE_NAME: &str = "krm-annotate.dev/base-name";
pub const BUILD_CHECKSUM: &str = "krm-annotate.dev/build-checksum";
pub const CONFIG_CHECKSUM: &str = "krm-annotate.dev/config-checksum";
pub const CONFIG_SOURCES: &str = "krm-annotate.dev/config-sources";
pub const DEPENDS_ON: &str = "krm-annotate.dev/depends-on";
pub const IGNORE: &str = "krm-annotate.dev/ignore";
pub const IGNORE_SOURCES: &str = "krm-annotate.dev/ignore-sources";
pub const OWNER: &str = "krm-annotate.dev/owner";
pub const TRACKING_ID: &str = "krm-annotate.dev/tracking-id";
pub const VERSIONED: &str = "krm-annotate.dev/versioned";
/// Followed by a container's name.
pub const IMAGE_PREFIX: &str = "image.krm-annotate.dev/";

pub const ORIGIN: &str = "config.kubernetes.io/origin";
pub const FUNCTION: &str = "config.kubernetes.io/function";
pub const LOCAL_CONFIG: &str = "config.kubernetes.io/local-config";
pub const KBLD_IMAGES: &str = "kbld.k14s.io/images";

pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Each holds a copy of its whole object, and so of a Secret's values.
pub const OBJECT_COPIES: [&str; 2] = ["kapp.k14s.io/original", LAST_APPLIED];
