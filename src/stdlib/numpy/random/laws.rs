//! The table of distributions: each one's parameters, what they must satisfy, and how it is drawn.

use super::continuous::{self, chi_square, exponential, gamma, noncentral_chi_square, normal};
use super::stream::Stream;
use super::{discrete, ziggurat};

/// A distribution's parameters, with zeros for those that it lacks.
pub type Parameters = [f64; 3];

#[derive(Clone, Copy)]
pub enum Sampler {
    Real(fn(&mut Stream, &Parameters) -> f64),
    Count(fn(&mut Stream, &Parameters) -> i64),
}

#[derive(Clone, Copy)]
pub enum Rule {
    Any,
    NotNegative,
    Positive,
    PositiveNumber,
    Probability,
    PositiveProbability,
    ProbabilityBelowOne,
    AboveOne,
    PoissonMean,
}

/// Ten standard deviations below the largest `int64`.
const LARGEST_POISSON_MEAN: f64 = 9.223_372_006_484_771e18;

impl Rule {
    #[inline]
    pub fn allows(self, x: f64) -> bool {
        match self {
            Self::Any => true,
            Self::NotNegative => x.is_nan() || x.is_sign_positive(),
            Self::Positive => x.is_nan() || x > 0.0,
            Self::PositiveNumber => x > 0.0,
            Self::Probability => (0.0..=1.0).contains(&x),
            Self::PositiveProbability => x > 0.0 && x <= 1.0,
            Self::ProbabilityBelowOne => (0.0..1.0).contains(&x),
            Self::AboveOne => x > 1.0,
            Self::PoissonMean => (0.0..=LARGEST_POISSON_MEAN).contains(&x),
        }
    }

    /// What numpy says of a value that is not allowed.
    pub fn complaint(self, name: &str, x: f64, is_in_array: bool) -> String {
        let nan = if is_in_array { "contains NaNs" } else { "is NaN" };
        match self {
            Self::Any | Self::NotNegative => format!("{name} < 0"),
            Self::PositiveNumber if x.is_nan() => format!("{name} must not be NaN"),
            Self::Positive | Self::PositiveNumber => format!("{name} <= 0"),
            Self::Probability => format!("{name} < 0, {name} > 1 or {name} {nan}"),
            Self::PositiveProbability => format!("{name} <= 0, {name} > 1 or {name} contains NaNs"),
            Self::ProbabilityBelowOne => format!("{name} < 0, {name} >= 1 or {name} {nan}"),
            Self::AboveOne => format!("{name} <= 1 or {name} {nan}"),
            Self::PoissonMean if x > 0.0 || (is_in_array && x.is_nan()) => format!("{name} value too large"),
            Self::PoissonMean => format!("{name} < 0 or {name} {nan}"),
        }
    }
}

pub struct Law {
    pub rules: &'static [(&'static str, Rule)],
    pub sampler: Sampler,
    /// About how many nanoseconds a draw takes, besides its rejections.
    pub cost: usize,
}

/// The distribution that numpy's method of this name draws from. A name that ends in 32 draws in single precision.
pub fn law(name: &str) -> Option<Law> {
    use Rule::*;
    let real = |cost, rules, sampler| Law { rules, sampler: Sampler::Real(sampler), cost };
    let count = |cost, rules, sampler| Law { rules, sampler: Sampler::Count(sampler), cost };
    const SCALE: (&str, Rule) = ("scale", NotNegative);
    const LOCATED: &[(&str, Rule)] = &[("loc", Any), SCALE];
    Some(match name {
        "random" => real(4, &[], |s, _| s.float()),
        "random32" => real(4, &[], |s, _| s.uniform32().into()),
        "uniform" => real(4, &[("low", Any), ("high - low", Any)], |s, p| p[0] + p[1] * s.float()),
        "standard_normal" => real(10, &[], |s, _| normal(s)),
        "standard_normal32" => real(10, &[], |s, _| ziggurat::normal32(s).into()),
        "normal" => real(10, LOCATED, |s, p| p[0] + p[1] * normal(s)),
        "lognormal" => real(25, &[("mean", Any), ("sigma", NotNegative)], |s, p| (p[0] + p[1] * normal(s)).exp()),
        "standard_exponential" => real(10, &[], |s, _| exponential(s)),
        "standard_exponential32" => real(10, &[], |s, _| ziggurat::exponential32(s).into()),
        "inverse_exponential" => real(20, &[], |s, _| -(-s.uniform()).ln_1p()),
        "inverse_exponential32" => real(20, &[], |s, _| -(-f64::from(s.uniform32())).ln_1p()),
        "exponential" => real(10, &[SCALE], |s, p| p[0] * exponential(s)),
        "standard_gamma" => real(25, &[("shape", NotNegative)], |s, p| gamma(s, p[0])),
        "standard_gamma32" => real(25, &[("shape", NotNegative)], |s, p| continuous::gamma32(s, p[0] as f32).into()),
        "gamma" => real(25, &[("shape", NotNegative), SCALE], |s, p| p[1] * gamma(s, p[0])),
        "beta" => real(50, &[("a", Positive), ("b", Positive)], |s, p| continuous::beta(s, p[0], p[1])),
        // For sticks that are broken in a Dirichlet draw, where a shape may be 0.
        "unchecked_beta" => real(50, &[("a", Any), ("b", Any)], |s, p| continuous::beta(s, p[0], p[1])),
        "chisquare" => real(25, &[("df", Positive)], |s, p| chi_square(s, p[0])),
        "noncentral_chisquare" => {
            real(50, &[("df", Positive), ("nonc", NotNegative)], |s, p| noncentral_chi_square(s, p[0], p[1]))
        }
        "f" => real(50, &[("dfnum", Positive), ("dfden", Positive)], |s, p| {
            (chi_square(s, p[0]) * p[1]) / (chi_square(s, p[1]) * p[0])
        }),
        "noncentral_f" => real(75, &[("dfnum", Positive), ("dfden", Positive), ("nonc", NotNegative)], |s, p| {
            (noncentral_chi_square(s, p[0], p[2]) * p[1]) / (chi_square(s, p[1]) * p[0])
        }),
        "standard_cauchy" => real(25, &[], |s, _| normal(s) / normal(s)),
        "standard_t" => real(50, &[("df", Positive)], |s, p| continuous::student(s, p[0])),
        "vonmises" => real(75, &[("mu", Any), ("kappa", NotNegative)], |s, p| continuous::von_mises(s, p[0], p[1])),
        "pareto" => real(25, &[("a", Positive)], |s, p| continuous::pareto(s, p[0])),
        "weibull" => {
            real(35, &[("a", NotNegative)], |s, p| if p[0] == 0.0 { 0.0 } else { exponential(s).powf(1.0 / p[0]) })
        }
        "power" => real(50, &[("a", Positive)], |s, p| continuous::power(s, p[0])),
        "laplace" => real(25, LOCATED, |s, p| continuous::laplace(s, p[0], p[1])),
        "gumbel" => real(25, LOCATED, |s, p| p[0] - p[1] * (-(1.0 - continuous::positive_uniform(s)).ln()).ln()),
        "logistic" => real(25, LOCATED, |s, p| continuous::logistic(s, p[0], p[1])),
        "rayleigh" => real(25, &[SCALE], |s, p| continuous::rayleigh(s, p[0])),
        "wald" => real(35, &[("mean", Positive), ("scale", Positive)], |s, p| continuous::wald(s, p[0], p[1])),
        "triangular" => real(15, &[("left", Any), ("mode", Any), ("right", Any)], |s, p| {
            continuous::triangular(s, p[0], p[1], p[2])
        }),
        "binomial" => count(35, &[("p", Probability), ("n", NotNegative)], |s, p| discrete::binomial(s, p[1], p[0])),
        "negative_binomial" => count(75, &[("n", PositiveNumber), ("p", PositiveProbability)], |s, p| {
            discrete::negative_binomial(s, p[0], p[1])
        }),
        "legacy_negative_binomial" => {
            count(75, &[("n", Positive), ("p", Probability)], |s, p| discrete::negative_binomial(s, p[0], p[1]))
        }
        "poisson" => count(20, &[("lam", PoissonMean)], |s, p| discrete::poisson(s, p[0])),
        "zipf" => count(100, &[("a", AboveOne)], |s, p| discrete::zipf(s, p[0])),
        "geometric" => count(25, &[("p", PositiveProbability)], |s, p| discrete::geometric(s, p[0])),
        "logseries" => count(35, &[("p", ProbabilityBelowOne)], |s, p| discrete::log_series(s, p[0])),
        "hypergeometric" => {
            count(250, &[("ngood", NotNegative), ("nbad", NotNegative), ("nsample", NotNegative)], |s, p| {
                discrete::hypergeometric(s, p[0], p[1], p[2])
            })
        }
        _ => return None,
    })
}
