import js from "@eslint/js";

const MARKUP = "/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|createContextualFragment|srcdoc|write)$/";

export default [
  js.configs.recommended,
  {
    rules: {
      // TypeScript knows the browser's names, and checks them.
      "no-undef": "off",
      curly: "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: `MemberExpression[property.name=${MARKUP}]`,
          message: "Build nodes with h(), so that text stays text.",
        },
      ],
    },
  },
];
