//! The counting methods. Each is a pure function of a profile and the lots, in integer arithmetic, and
//! reports every stage and every tie. A count without a single marked ballot has no winners.

mod irv;
mod lots;
mod margin;
mod result;
mod runoff;
mod schulze;
mod stv;
mod totals;

pub(crate) use lots::Lots;
pub use result::{Action, Count, Method, Resolution, Stage, Tie, TiePurpose};
pub(crate) use totals::yes_no;

use crate::profile::Profile;

/// The caller has checked the options against the limits, and `seats` against the options and the method.
pub(crate) fn count(
    method: Method,
    options: Vec<String>,
    seats: u16,
    profile: &Profile,
    mut lots: Lots,
) -> Count {
    let mut count = Count::new(method, options, seats, profile);
    match method {
        Method::Plurality | Method::Approval => totals::count(&mut count, profile, &mut lots),
        Method::Irv => irv::count(&mut count, profile, &mut lots),
        Method::Stv => stv::count(&mut count, profile, &mut lots),
        Method::Schulze | Method::SchulzeSkipUnranked => schulze::count(&mut count, profile, &mut lots),
    }
    count.ties = lots.into_ties();
    count
}

/// An option's entry in a list kept in option order.
fn of<T: Copy + Default>(list: &[T], option: u16) -> T {
    list.get(usize::from(option)).copied().unwrap_or_default()
}

fn add<T: std::ops::AddAssign>(list: &mut [T], option: u16, amount: T) {
    if let Some(entry) = list.get_mut(usize::from(option)) {
        *entry += amount;
    }
}
