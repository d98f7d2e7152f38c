// Gradient descent. A step that is refused changes neither the weights nor the optimiser.
#pragma once

#include <functional>

#include "neuralengine/learning/tensor.hpp"

namespace neuralengine::learning {

/// Holds handles to parameters, and changes them in place. One that is listed twice is stepped
/// once.
class Optimizer {
 public:
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;
  virtual ~Optimizer() = default;

  /// One step down the loss, which it returns. Refuses a loss or a gradient that is not finite.
  float step(const std::function<Tensor()>& loss);

  /// The learning rate. During train() it follows the schedule.
  [[nodiscard]] float rate() const { return rate_; }
  /// For the steps to come. Refuses a rate that is negative or not finite.
  void set_rate(float rate);
  /// All that a checkpoint needs to carry on: the parameters, then what is remembered of them.
  [[nodiscard]] Tensors state() const;

 protected:
  /// It remembers `memories` matrices for each parameter.
  Optimizer(Tensors parameters, float rate, float clip, int memories);

  /// What update() is given for one parameter.
  struct Update {
    const Tensor& parameter;           ///< To change through edit(), by its gradient().
    std::span<const Tensor> memories;  ///< Each has the parameter's shape, and starts at 0.
    float gradient_scale;              ///< Below 1 where the gradient is clipped.
    /// How many have been taken, with this one.
    float steps;
  };
  /// The rule of descent. It is called once a step for each parameter, after all checks.
  virtual void update(const Update& what) const = 0;

 private:
  Tensors parameters_;
  Tensors memories_;
  Tensor steps_ = 0;
  float rate_ = 0;
  float clip_;
};

/// The settings of Sgd. One that is out of range is a Refusal.
struct SgdOptions {
  float rate = 0.01F;  ///< The learning rate, from 0.
  float momentum = 0;  ///< The share of its speed that a weight keeps each step; below 1.
  float clip = 0;      ///< The greatest length of all the gradients together; 0 for no limit.
};

/// Stochastic gradient descent: speed = momentum * speed + gradient, and weight -= rate * speed.
class Sgd final : public Optimizer {
 public:
  /// Every speed starts at 0. Refuses an empty list.
  explicit Sgd(Tensors parameters, const SgdOptions& options = {});

 private:
  void update(const Update& what) const override;

  float momentum_;
};

/// The settings of Adam. One that is out of range is a Refusal.
struct AdamOptions {
  float rate = 0.001F;     ///< The learning rate, from 0.
  float clip = 0;          ///< As for Sgd.
  float weight_decay = 0;  ///< Apart from the gradient, as in AdamW.
  float beta1 = 0.9F;      ///< The decay of the gradient's running mean; from 0 to below 1.
  float beta2 = 0.999F;    ///< The same, for the mean of its square.
  float epsilon = 1e-8F;   ///< Added to the root of that mean before dividing; above 0.
};

/// Steps each weight by its mean gradient over its root mean square, both corrected for their start
/// at 0.
class Adam final : public Optimizer {
 public:
  /// It keeps two more floats for each weight. Refuses an empty list.
  explicit Adam(Tensors parameters, const AdamOptions& options = {});

 private:
  void update(const Update& what) const override;

  AdamOptions options_;
};

}  // namespace neuralengine::learning
