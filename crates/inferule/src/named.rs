//! Enums that users choose from by name.

/// Defines an enum with `ALL`, `name`, `Display` and a `FromStr` whose error lists the choices.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident($kind:literal) { $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $enum {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every choice, in order.
            pub const ALL: &[$enum] = &[$($enum::$variant),+];

            /// What users call it.
            pub fn name(self) -> &'static str {
                match self {
                    $($enum::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<$enum> {
                let found = $enum::ALL.iter().find(|choice| choice.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| {
                    let choices = [$($name),+].join(", ");
                    $crate::Error::Invalid(format!("no {} is called `{name}`; there are {choices}", $kind))
                })
            }
        }
    };
}

pub(crate) use named_enum;
