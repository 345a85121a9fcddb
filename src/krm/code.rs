//! The stable name of each diagnostic. `docs/diagnostics.md` explains them all.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Error,
    /// The result would be wrong. Under `strict` it is an error.
    Warning,
    /// A hint, which never fails a run.
    Note,
    /// For a ResourceList's `results` alone.
    Info,
}

macro_rules! codes {
    ($($severity:ident { $($code:ident,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Code {
            $($($code,)*)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$code,)*)*];

            pub fn severity(self) -> Severity {
                match self {
                    $($(Self::$code)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        AnnotationsTooLarge,
        CheckFailed,
        ConflictingFiles,
        EmptyInput,
        HiddenObjects,
        InvalidBase,
        InvalidConfig,
        InvalidDump,
        InvalidField,
        InvalidKappConfig,
        InvalidLock,
        InvalidOrigin,
        InvalidResourceList,
        InvalidRule,
        InvalidSecretKey,
        InvalidSourceList,
        InvalidSyntax,
        InvalidTargets,
        IoError,
        JoinedBuilds,
        KustomizeInput,
        LeftOver,
        LiveDump,
        Missing,
        MissingSeparator,
        NoObjects,
        OutOfMemory,
        Outdated,
        PartialBuild,
        RenderFailed,
        UnknownNamespace,
        UnknownOwner,
        UnrenderedTemplate,
    }
    Warning {
        AmbiguousSource,
        ChecksumNotRefreshed,
        FrozenPath,
        KappNameUnknown,
        KctrlDanger,
        KctrlNamespaceUnknown,
        KeepOriginal,
        KptSelectors,
        MissingKey,
        MissingSource,
        NamedRevision,
        NoLongerLocked,
        NotBase64,
        NotLocked,
        NotVersioned,
        OldNameMentioned,
        OriginNoFile,
        OriginOutsideRepository,
        OriginUndetected,
        RenamedEarlier,
        SameBuild,
        SecretCopy,
        SourceElsewhere,
        SourceMentioned,
        StillInUse,
        TagUnknown,
        TakenOver,
    }
    Note {
        PodsWithoutRule,
        DefaultsOff,
        FileSkipped,
        NotCompared,
        SelectorTooEarly,
        SlowDigests,
        SourceRenamed,
    }
    Info {
        DefaultsRun,
        KctrlMarkRemoved,
    }
}

serde_plain::derive_display_from_serialize!(Code);
serde_plain::derive_display_from_serialize!(Severity);
