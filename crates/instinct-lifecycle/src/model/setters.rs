//! Chainable setters, so that a struct can gain fields without breaking its callers.

/// Gives a struct a setter for each listed field, with the type of its argument. `=> Some` marks
/// an optional field.
macro_rules! setters {
    ($name:ident { $($field:ident: $argument:ty $(=> $wrap:ident)?),+ $(,)? }) => {
        impl $name {$(
            #[doc = concat!("Sets `", stringify!($field), "`.")]
            #[must_use]
            pub fn $field(mut self, value: $argument) -> Self {
                self.$field = $($wrap)?(value.into());
                self
            }
        )+}
    };
}
