"""What stands under the chart or leaves the app: tables, predictions, downloads and links."""
