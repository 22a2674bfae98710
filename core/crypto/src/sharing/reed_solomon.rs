//! Online error correction (Das et al., appendix A), with Gao's decoder for Reed-Solomon codes.
//!
//! While at most `faults` points are wrong, the answer is the true polynomial or nothing, and it is
//! the true polynomial once `degree + faults + 1` right points are in.

use std::collections::BTreeMap;

use super::{Group, Party, Scalar, polynomial::Polynomial};

/// One trial of algorithm 2. Call it again with each further point until it answers.
pub fn correct<G: Group>(
    points: &BTreeMap<Party, Scalar<G>>,
    degree: usize,
    faults: usize,
) -> Option<Polynomial<G>> {
    let needed = degree + faults + 1;
    if points.len() < needed {
        return None;
    }
    decode(points, degree)
        .filter(|found| points.iter().filter(|&(&party, &y)| found.share(party) == y).count() >= needed)
}

/// Corrects up to (points - degree - 1) / 2 errors.
fn decode<G: Group>(points: &BTreeMap<Party, Scalar<G>>, degree: usize) -> Option<Polynomial<G>> {
    let (mut rest, mut previous_rest) = Polynomial::newton(points);
    let (mut locator, mut previous_locator) = (Polynomial::new(vec![Scalar::one()]), Polynomial::new(vec![]));
    // Euclid's algorithm, until the remainder's degree is below (points + degree + 1) / 2.
    while 2 * rest.coefficients().len() >= points.len() + degree + 3 {
        let (quotient, remainder) = previous_rest.divide(&rest)?;
        let next = previous_locator.plus(&locator.times(&quotient), Scalar::zero() - Scalar::one(), 0);
        (previous_rest, rest, previous_locator, locator) = (rest, remainder, locator, next);
    }
    let (found, remainder) = rest.divide(&locator)?;
    (remainder.coefficients().is_empty() && found.coefficients().len() <= degree + 1).then_some(found)
}
