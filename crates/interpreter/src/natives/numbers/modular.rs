//! `pow(base, exponent, modulus)`.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::integers::{self, words};
use crate::interrupt::{Result, check_deadline, refuse, value_error};
use crate::machine::Machine;
use crate::value::Value;

/// In products of two words: about a second's worth.
const MOST_WORK: u64 = 500_000_000;
/// Up to here it is left to num-bigint, which is faster but cannot be interrupted.
const SHORT_WORK: u64 = 5_000_000;

pub fn power(m: &mut Machine, mut base: BigInt, exponent: &BigInt, modulus: &BigInt) -> Result<Value> {
    if modulus.is_zero() {
        return Err(value_error("pow() 3rd argument cannot be 0"));
    }
    let size = words(modulus) + 8;
    let rounds = exponent.bits() + if exponent.is_negative() { modulus.bits() } else { 0 };
    let work = (rounds * size as u64 + words(&base) as u64) * size as u64;
    if work > MOST_WORK {
        return Err(refuse("OverflowError", "pow() with these arguments would take too long"));
    }
    m.charge(work as usize / 4);
    if exponent.is_negative() {
        base = base.modinv(modulus).ok_or_else(|| value_error("base is not invertible for the given modulus"))?;
    }
    let exponent = exponent.abs();
    if work <= SHORT_WORK {
        return integers::new(m, base.modpow(&exponent, modulus));
    }
    let (base, mut result) = (base.mod_floor(modulus), BigInt::one().mod_floor(modulus));
    for place in (0..exponent.bits()).rev() {
        check_deadline(size * size)?;
        result = (&result * &result).mod_floor(modulus);
        if exponent.bit(place) {
            result = (result * &base).mod_floor(modulus);
        }
    }
    integers::new(m, result)
}
