#include <set>

#include "learning/samples.hpp"
#include "neuralengine/authoring.hpp"

namespace neuralengine::testing {
namespace {

struct HillFit {
  explicit HillFit(std::uint64_t seed)
      : rng(seed), data(hills(512, rng).split(0.25)), model({2, 16, 16, 1}, rng) {
    model.normalise(data.training);
  }

  Curve run(TrainingOptions options, int stop_at = -1) {
    Adam adam(model.parameters(), {.rate = 0.01F});
    options.quiet = true;
    options.held_out = [&] {
      return l1(model(data.held_out.inputs()), data.held_out.targets()).number();
    };
    return train(adam, options, [&](Step& step) {
      if (step.index == stop_at) throw std::logic_error("interrupted");
      const Dataset batch = data.training.batch(32, step.rng);
      return mse(model(batch.inputs()), batch.targets());
    });
  }

  Rng rng;
  Split data;
  Mlp model;
};

TEST_CASE("a model learns, becomes a Network with its scaling folded in, and runs in a cartridge") {
  HillFit fit(1);
  const Curve curve = fit.run({.steps = 1500});
  CHECK(curve.size() == 50);
  CHECK(curve.back().step == 1500);
  CHECK(curve.back().held_out < 0.2);

  const Network network = fit.model.network();
  const Matrix& inputs = fit.data.held_out.inputs();
  const Matrix expected = fit.model(inputs).value();
  Cell cell(network);
  for (int i = 0; i < inputs.rows(); ++i)
    CHECK(cell.run(inputs.row(i))[0] == doctest::Approx(expected(i, 0)).epsilon(1e-4));
  const TrainableNetwork again(network);
  CHECK(widest_gap(again(inputs), expected) < 1e-3);
  CHECK(Cell(again.network()).run(inputs.row(0))[0] == cell.run(inputs.row(0))[0]);

  ReLUBuilder game;
  const Signal a = game.number("a", {.min = 400, .max = 600});
  const Signal b = game.number("b", {.min = -10, .max = 10});
  game.readout("height", call_network(network, {{a}, {b, 0.001}})[0]);
  Engine engine(game.build());
  CHECK_OK(engine.step(std::array{580.0F, -5.0F, 0.0F}));
  CHECK(*engine.readout("height") == doctest::Approx(36).epsilon(0.02));
}

TEST_CASE("a seed gives the same weights, also by way of an interruption and a checkpoint") {
  const TempDirectory directory;
  TrainingOptions options = {
      .steps = 100, .points = 10, .checkpoint = directory.path / "run.checkpoint"};
  HillFit whole(1);
  const Curve curve = whole.run({.steps = 100, .points = 10});
  HillFit reseeded(1);
  reseeded.run({.steps = 100, .seed = 2});
  CHECK(values_of(reseeded.model.state()) != values_of(whole.model.state()));

  options.resume = true;
  CHECK_THROWS_AS(HillFit(1).run(options, 57), std::logic_error);
  HillFit resumed(1);
  const Curve joined = resumed.run(options, 48);  // It does not go back that far.
  CHECK(values_of(resumed.model.state()) == values_of(whole.model.state()));
  REQUIRE(joined.size() == 10);
  CHECK((joined[2].loss == curve[2].loss && joined[9].held_out == curve[9].held_out));
  CHECK(HillFit(1).run(options, 98).size() == 10);

  HillFit other(2);
  other.data.held_out = resumed.data.held_out;
  const auto untrained = values_of(other.model.state());
  CHECK_REFUSED(other.run(options), "run.checkpoint: it was trained on other data");
  CHECK(values_of(other.model.state()) == untrained);
  HillFit relabelled(1);
  Matrix targets = relabelled.data.training.targets();
  targets(0, 0) += 1;
  relabelled.data.training = Dataset(relabelled.data.training.inputs(), targets);
  CHECK_REFUSED(relabelled.run(options), "it was trained on other data");
  options.steps = 200;
  CHECK_REFUSED(resumed.run(options), "run.checkpoint: it is of \"100 steps");
}

TEST_CASE("SGD and Adam take their textbook steps, and clip") {
  const Tensor w = Matrix::of({{3, 4}});
  const auto bowl = [&] { return mean(w * w); };  // Its gradient is w.
  Sgd sgd({w, w}, {.rate = 0.5F, .momentum = 0.5F});
  sgd.step(bowl);
  CHECK(w.value() == Matrix::of({{1.5F, 2}}));
  sgd.step(bowl);
  CHECK(w.value() == Matrix::of({{0, 0}}));

  w.assign(Matrix::of({{3, 4}}));
  Sgd({w}, {.rate = 1, .clip = 1}).step(bowl);
  CHECK(widest_gap(w, Matrix::of({{2.4F, 3.2F}})) < 1e-6);

  w.assign(Matrix::of({{3, 4}}));
  Adam adam({w}, {.rate = 0.1F, .weight_decay = 0.5F});
  double expected = 3;
  for (double step = 1, m = 0, v = 0; step <= 20; ++step) {
    adam.step(bowl);
    m = 0.9 * m + 0.1 * expected;
    v = 0.999 * v + 0.001 * expected * expected;
    expected = 0.95 * expected -
               0.1 * m / (1 - std::pow(0.9, step)) / std::sqrt(v / (1 - std::pow(0.999, step)));
  }
  CHECK(w.value()(0, 0) == doctest::Approx(expected).epsilon(1e-4));
}

TEST_CASE(
    "a NaN or a misshapen sample is refused, and leaves the weights and the optimiser alone") {
  Rng rng(1);
  const Mlp model({2, 4, 1}, rng);
  Adam adam(model.parameters());
  const auto step = [&](const Matrix& inputs, const Matrix& targets) {
    adam.step([&] { return mse(model(inputs), targets); });
  };
  step(Matrix(3, 2, 1), Matrix(3, 1));
  const std::vector<Matrix> before = values_of(adam.state());
  CHECK_REFUSED(step(Matrix::of({{1, 2}, {3, NAN}}), Matrix(2, 1)),
                "row 1, column 1 of a tensor is NaN");
  CHECK_REFUSED(step(Matrix(1, 2), Matrix(1, 1, HUGE_VALF)), "infinite");
  CHECK_REFUSED(step(Matrix(3, 1), Matrix(3, 1)), "a sample has 1 values, not 2");
  CHECK_REFUSED(step(Matrix(3, 2), Matrix(1, 3)), "the prediction is 3x1, and its target 1x3");
  CHECK_REFUSED(step(Matrix(0, 2), Matrix(0, 1)), "0x2");
  CHECK_REFUSED(step(Matrix(3, 2, 1e30F), Matrix(3, 1)), "scale the samples");
  const Tensor stale = mse(model(Matrix(1, 2)), 0);
  CHECK_REFUSED(adam.step([&] { return Tensor(stale); }), "does not depend on the variables");
  CHECK(values_of(adam.state()) == before);
  step(Matrix(3, 2, 1), Matrix(3, 1));
  CHECK(values_of(adam.state()) != before);

  Dataset samples = hills(4, rng);
  CHECK_REFUSED(samples.add(std::array{1.0F, 2.0F}, std::array{NAN}), "sample 4 has a NaN");
  CHECK_REFUSED(samples.add(std::array{1.0F}, std::array{1.0F}), "sample 4 has 1 inputs, not 2");
  CHECK((samples.size() == 4 && samples.targets().rows() == 4));
  CHECK_REFUSED(Dataset(Matrix(3, 2), Matrix(2, 1)), "3 inputs, and 2 targets");
  CHECK_REFUSED(Tensor(Matrix(3, 1)) + Matrix(1, 3), "3x1 + 1x3");
  CHECK_REFUSED(Embedding(4, 2, rng)(std::array{4}), "no row 4 among 4");
  CHECK_REFUSED(Convolution(1, 1, {}, rng)(Matrix(10, 1), {3, 3}), "10 pixels");
  CHECK_REFUSED(binary_cross_entropy(Matrix(1, 1), Matrix(1, 1, 2)), "not a chance");
}

TEST_CASE("a split holds out whole episodes") {
  Rng rng(1);
  const Dataset all = hills(800, rng);
  const auto [training, held_out] = all.split(0.2);
  CHECK((training.size() == 640 && held_out.size() == 160));
  const std::set<std::uint64_t> held(held_out.episodes().begin(), held_out.episodes().end());
  CHECK(std::ranges::none_of(training.episodes(),
                             [&](auto episode) { return held.contains(episode); }));
  CHECK(all.split(0.2).held_out.inputs() == held_out.inputs());
  CHECK(all.split(0.2, 2).held_out.inputs() != held_out.inputs());
  CHECK_REFUSED(static_cast<void>(hills(8, rng).split(0.5)), "2 episodes or more");
}

TEST_CASE("least squares finds a linear map, also among inputs that repeat one another") {
  Rng rng(1);
  Dataset samples;
  while (samples.size() < 2000) {
    const float x = rng.uniform(0, 1e4F);
    const float side = rng.chance(0.5) ? 1 : 0;
    // The indicators add up to the bias's 1, and the last two inputs say nothing new.
    samples.add(std::array{x, side, 1 - side, x / 3, 0.0F},
                std::array{x / 1000 + 3 * side + 0.01F * rng.normal()});
  }
  const Dense fit = least_squares(samples);
  CHECK(fit(Matrix::of({{3000, 1, 0, 1000, 0}})).number() == doctest::Approx(6).epsilon(1e-3));
  CHECK(widest_gap(fit.weights, Matrix(1, 5)) < 3);
  const Dataset one = {Matrix(1, 1, 2), Matrix(1, 1, 10)};
  CHECK(least_squares(one, {.bias = false, .ridge = 1}).weights.number() == doctest::Approx(4));
}

}  // namespace
}  // namespace neuralengine::testing
